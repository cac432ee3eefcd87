targets:
  z: {kind: shared, sources: ["*.c"], public: {includes: [.], defines: [HAVE_UNISTD_H]}}
  example: {kind: executable, sources: [test/example.c], deps: [z]}
  minigzip: {kind: executable, sources: [test/minigzip.c], deps: [z]}
