# Which toolchain a run takes when none is named, and the words that `when` knows.

# The first whose `cc` program is installed.
order:
  linux: [gcc, clang]
  macos: [clang, gcc]
  windows: [msvc, clang-cl, gcc, clang]
  other: [clang, gcc]

# If one of these is set, the name of its program decides instead.
chosen-by: [CC, CXX]
names:
  "*clang-cl*": clang-cl
  "cl{,.exe}": msvc
  "*-mingw32-g*": mingw
  "aarch64-linux-gnu-g*": aarch64-linux
  "*clang*": clang
  "*{gcc,g++}*": gcc

# These describe the compiler for this machine, so a toolchain named for another one ignores them.
host-variables: [CC, CXX, AR, CFLAGS, CXXFLAGS, CPPFLAGS, LDFLAGS, PKG_CONFIG]

groups:
  unix: [linux, macos, ios, android, freebsd]
  posix: [linux, macos, ios, android, freebsd]
  apple: [macos, ios]
  desktop: [linux, macos, windows, freebsd]
  mobile: [ios, android]
  darwin: [macos, ios]
  arm64: [aarch64]
  amd64: [x86_64]
  x64: [x86_64]

conditions: [linux, windows, macos, ios, android, wasi, freebsd, x86_64, x86, aarch64, arm, wasm32,
             riscv64, debug, release, host]
