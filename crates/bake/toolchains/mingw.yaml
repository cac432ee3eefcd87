version: 1
description: MinGW-w64, for Windows
extends: gcc
platform: windows
arch: x86_64

programs:
  cc: {try: [x86_64-w64-mingw32-gcc], hint: install MinGW-w64}
  cxx: {try: [x86_64-w64-mingw32-g++], hint: install MinGW-w64 with C++}
  ar: {try: [x86_64-w64-mingw32-ar, x86_64-w64-mingw32-gcc-ar], hint: install MinGW-w64}
  pkg-config: {try: [x86_64-w64-mingw32-pkg-config]}
  wine: {try: [wine, wine64], hint: install Wine}
helpers: [x86_64-w64-mingw32-as, x86_64-w64-mingw32-ld]

variables:
  # Players do not have MinGW's own DLLs.
  link-flags: [-static-libgcc, "{if c++}-static-libstdc++"]
run: ["{unless on-windows}{wine}", "{program}"]
