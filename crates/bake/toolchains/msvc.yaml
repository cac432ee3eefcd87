version: 1
description: Microsoft Visual C++, from a Developer Command Prompt
family: msvc
platform: windows

programs:
  cc: {env: CC, try: [cl], hint: &prompt run this from a Developer Command Prompt of Visual Studio}
  cxx: {env: CXX, try: [cl], hint: *prompt}
  assembler: {try: [ml64], hint: *prompt}
  librarian: {try: [lib], hint: *prompt}
  # By its folder first, since Git's shell has another program of this name.
  linker: {try: ["{env:VCToolsInstallDir}/bin/Host{cpu}/{cpu}/link.exe", link.exe], hint: *prompt}
watch: [INCLUDE, EXTERNAL_INCLUDE, LIB, CL, _CL_, LINK, _LINK_]

headers: listed
response: windows
header-folders: [/I, -I, /external:I, /imsvc]
library-folders: ["/LIBPATH:", "/libpath:"]
library-files: ["{link}.lib"]
loaded-files: ["*.dll"]
report-flags: ["/MAP:", "/map:", "/PDB:", "/pdb:"]

profiles:
  debug: {optimise: [/Od, /Z7], debug-link: [/DEBUG]}
  release: {optimise: [/O2, /DNDEBUG], debug-link: []}

variables:
  cpu: x64
  machine: []
  compile-flags: [/MD]
  link-flags: []
  colour: []
  options: [/nologo, /utf-8, /Brepro, "{machine}", "{colour}", "{optimise}", "/std:{std}",
            "{compile-flags}", "/D{defines}", "/I{includes}", "/FI{pch}", "{flags}",
            /showIncludes, /c, "/Fo{output}"]
  link-files: ["{linker}", /nologo, /Brepro, /INCREMENTAL:NO, "{debug-link}", "{link-flags}",
               "/OUT:{output}", "/IMPLIB:{output}.lib", "/PDB:{output}.pdb", "{objects}",
               "/WHOLEARCHIVE:{whole}", "{libraries}", "{ldflags}", "{words:LDFLAGS}", "{link}.lib"]

renames:
  link: {m: [], dl: [], rt: [], pthread: []}
  std: {c89: [], c90: [], c99: c11, gnu99: c11, gnu11: c11, gnu17: c17, c23: clatest,
        c++98: c++14, c++11: c++14, gnu++11: c++14, gnu++14: c++14, gnu++17: c++17,
        gnu++20: c++20, c++23: c++latest}

languages:
  c: {extensions: [c], like: c, run: ["{cc}", "{options}", "{words:CFLAGS}", "/Tc{source}"]}
  c++:
    extensions: [cpp, cc, cxx, c++]
    like: c++
    run: ["{cxx}", /EHsc, "{options}", "{words:CXXFLAGS}", "/Tp{source}"]
  assembly:
    extensions: [asm]
    headers: none
    run: ["{assembler}", /nologo, "/D{defines}", "/I{includes}", /c, "/Fo{output}", "{source}"]
object: "{name}.obj"

kinds:
  static: {file: "{name}.lib", run: ["{librarian}", /nologo, "/OUT:{output}", "{objects}"]}
  shared:
    file: "{name}.dll"
    import: "{name}.dll.lib"
    by-products: ["{name}.dll.pdb", "{name}.dll.exp"]
    run: &dll ["{link-files}", /DLL]
  bundle:
    file: "{name}.dll"
    by-products: ["{name}.dll.pdb", "{name}.dll.exp", "{name}.dll.lib"]
    run: *dll
  executable:
    file: "{name}.exe"
    import: "{if exports}{name}.exe.lib"
    by-products: ["{name}.exe.pdb", "{name}.exe.exp", "{unless exports}{name}.exe.lib"]
    run: "{link-files}"

package: folder
packages:
  folder: {root: "{out}/{name}"}
  zip: {archive: "{out}/{name}.zip"}

when:
  aarch64: {variables: {cpu: arm64}}
