version: 1
description: Clang with Microsoft's flags and libraries, for Windows
extends: msvc

programs:
  cc: &clang {try: [clang-cl, [clang, --driver-mode=cl]],
              hint: "install LLVM, and set INCLUDE and LIB to Microsoft's headers and libraries"}
  cxx: *clang
  assembler: {try: [[llvm-ml, -m64]], hint: install LLVM}
  librarian: {try: [llvm-lib], hint: install LLVM}
  linker: {try: [lld-link], hint: install LLD}
  wine: {try: [wine, wine64], hint: install Wine}

variables:
  machine: ["--target={arch}-pc-windows-msvc", -fdebug-compilation-dir=.]
  colour: [-fcolor-diagnostics, -fansi-escape-codes]
run: ["{unless on-windows}{wine}", "{program}"]
