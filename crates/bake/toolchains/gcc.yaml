version: 1
description: GCC, for this machine
family: gcc

programs:
  cc: {env: CC, try: [gcc, cc]}
  cxx: {env: CXX, try: [g++, c++]}
  ar: {env: AR, try: [ar]}
  pkg-config: {env: PKG_CONFIG, try: [pkg-config, pkgconf]}
helpers: [as, ld]
watch: [CPATH, C_INCLUDE_PATH, CPLUS_INCLUDE_PATH, OBJC_INCLUDE_PATH, LIBRARY_PATH, COMPILER_PATH,
        GCC_EXEC_PREFIX, SOURCE_DATE_EPOCH, SDKROOT, MACOSX_DEPLOYMENT_TARGET]

headers: depfile
response: gnu
header-folders: [-iquote, -I, -isystem, -idirafter]
library-folders: [-L]
library-files: ["lib{link}.a", "lib{link}.so", "lib{link}.dylib", "lib{link}.dll.a"]
loaded-files: ["*.so", "*.so.[0-9]*", "*.dylib", "*.dll"]
report-flags: [-Map, "-map,", --out-implib, --output-def, --dependency-file, -fopt-info, "-Wa,-a"]

profiles:
  debug: {optimise: [-O0, -g]}
  release: {optimise: [-O2, -DNDEBUG]}

variables:
  # For files that extend this one: flags for every step, for each compilation and for each link.
  machine: []
  compile-flags: []
  link-flags: []
  colour: -fdiagnostics-color=always
  position-independent: "{if pic}-fPIC"
  # Without it, GCC makes up some names at random, and equal sources give unequal objects.
  seed: -frandom-seed={source}
  precompile-flags: []
  options: ["{machine}", "{colour}", "{optimise}", "-std={std}", "{position-independent}",
            "{compile-flags}", "-D{defines}", "-I{includes}", "{flags}", "{words:CPPFLAGS}"]
  files: [-MD, -MF, "{depfile}", -c, "{source}", -o, "{output}"]
  c-compiler: ["{cc}", "{options}", "{words:CFLAGS}"]
  c++-compiler: ["{cxx}", "{options}", "{words:CXXFLAGS}"]
  compile: [[-include, "{pch}"], "{seed}", "{files}"]
  linker: ["{if c++}{cxx}", "{unless c++}{cc}", "{machine}", "{colour}", "{link-flags}",
           -o, "{output}", "{objects}", "{whole-libraries}", "{libraries}", "{loaded-libraries}",
           "{ldflags}", "{words:LDFLAGS}", "-l{link}", "{runtime}"]
  whole-libraries: [["-Wl,--whole-archive", "{whole}", "-Wl,--no-whole-archive"]]
  loaded-libraries: ["{if loaded}-L{out}", "-l:{loaded}"]
  objective-c-runtime: ["{if objective-c}-lobjc", "{if objective-c++}-lobjc"]
  runtime: ["-Wl,-rpath,$ORIGIN", "{objective-c-runtime}"]

languages:
  c:
    extensions: [c]
    like: c
    run: ["{c-compiler}", "{compile}"]
    precompile: ["{c-compiler}", "{precompile-flags}", -x, c-header, "{files}"]
  c++:
    extensions: [cpp, cc, cxx, c++, C]
    like: c++
    run: ["{c++-compiler}", "{compile}"]
    precompile: ["{c++-compiler}", "{precompile-flags}", -x, c++-header, "{files}"]
  objective-c: {extensions: [m], like: c, run: ["{c-compiler}", "{compile}"]}
  objective-c++: {extensions: [mm], like: c++, run: ["{c++-compiler}", "{compile}"]}
  preprocessed-assembly: {extensions: [S, sx], run: ["{cc}", "{options}", "{files}"]}
  assembly:
    extensions: [s]
    headers: none
    run: ["{cc}", "{machine}", "-I{includes}", "{flags}", -c, "{source}", -o, "{output}"]
object: "{name}.o"
precompiled: "{name}.gch"

kinds:
  static: {file: "lib{name}.a", run: ["{ar}", rcsD, "{output}", "{objects}"]}
  shared: {file: "lib{name}.so", run: ["{linker}", -shared, -Xlinker, "-soname={file}"]}
  bundle: {file: "{name}.so", run: ["{linker}", -shared]}
  executable: {file: "{name}", run: ["{linker}", "{if exports}-rdynamic"]}

pkg-config:
  compile: ["{pkg-config}", --cflags, --, "{name}"]
  link: ["{pkg-config}", --libs, --, "{name}"]

package: folder
packages:
  folder: {root: "{out}/{name}"}
  zip: {archive: "{out}/{name}.zip"}

when:
  on-linux:
    # The compiler notes this as its working folder, so objects are the same in every checkout.
    compile-environment: {PWD: /proc/self/cwd}

  windows:
    variables:
      position-independent: []
      loaded-libraries: "{out}/{loaded}"
      runtime: ["-Wl,--no-insert-timestamp", [-Xlinker, "--out-implib={import}"],
                "{objective-c-runtime}"]
    renames: {link: {dl: [], rt: []}}
    kinds:
      shared: {file: "{name}.dll", import: "lib{name}.dll.a", run: ["{linker}", -shared]}
      bundle: {file: "{name}.dll"}
      executable:
        file: "{name}.exe"
        import: "{if exports}lib{name}.exe.a"
        run: ["{linker}", "{if exports}-Wl,--export-all-symbols"]

  apple:
    environment: {ZERO_AR_DATE: "1"}
    variables:
      whole-libraries: [[-Xlinker, -force_load, -Xlinker, "{whole}"]]
      loaded-libraries: "{out}/{loaded}"
      runtime: [[-framework, "{frameworks}"], "-Wl,-rpath,@loader_path",
                "-Wl,-rpath,@executable_path/../Frameworks", "{objective-c-runtime}"]
    kinds:
      # Apple's archiver reads no response file.
      static: {run: ["{ar}", rcs, "{output}", "{objects}"], response: none}
      shared:
        file: "lib{name}.dylib"
        run: ["{linker}", -dynamiclib, -install_name, "@rpath/{file}"]
      bundle:
        run: ["{linker}", -bundle, [-bundle_loader, "{loader}"],
              ["{unless loader}-undefined", dynamic_lookup]]
      executable: {run: ["{linker}", "{if exports}-Wl,-export_dynamic"]}
    packages:
      app:
        root: "{out}/{name}.app/Contents"
        layout: {executable: MacOS, shared: Frameworks, bundle: PlugIns, data: Resources}
        with: {id: "org.example.{name}", title: "{name}", version: "1.0"}
        files:
          Info.plist: |
            <?xml version="1.0" encoding="UTF-8"?>
            <plist version="1.0"><dict>
              <key>CFBundleExecutable</key><string>{program}</string>
              <key>CFBundleIdentifier</key><string>{id}</string>
              <key>CFBundleName</key><string>{title}</string>
              <key>CFBundlePackageType</key><string>APPL</string>
              <key>CFBundleShortVersionString</key><string>{version}</string>
              <key>CFBundleVersion</key><string>{version}</string>
              <key>NSHighResolutionCapable</key><true/>
            </dict></plist>
