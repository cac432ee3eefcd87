targets:
  lua-static:
    kind: static
    name: lua
    sources: ["src/*.c"]
    exclude: [src/lua.c, src/luac.c]
    link: [m, dl]
    public: {includes: [src], defines: [LUA_USE_LINUX]}
  lua-shared: {kind: shared, name: lua, deps: [lua-static]}
  lua: {kind: executable, sources: [src/lua.c], deps: [lua-shared]}
  luac: {kind: executable, sources: [src/luac.c], deps: [lua-static]}
  twice: {kind: bundle, sources: [twice.c], deps: [lua-shared]}
