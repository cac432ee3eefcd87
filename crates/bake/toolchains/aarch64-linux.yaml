version: 1
description: GCC, for Linux on 64-bit Arm
extends: gcc
platform: linux
arch: aarch64

programs:
  cc: {try: [aarch64-linux-gnu-gcc], hint: install gcc-aarch64-linux-gnu}
  cxx: {try: [aarch64-linux-gnu-g++], hint: install g++-aarch64-linux-gnu}
  ar: {try: [aarch64-linux-gnu-ar], hint: install binutils-aarch64-linux-gnu}
  pkg-config: {try: [aarch64-linux-gnu-pkg-config]}
  qemu: {try: [[qemu-aarch64, -L, /usr/aarch64-linux-gnu]], hint: install qemu-user}
helpers: [aarch64-linux-gnu-as, aarch64-linux-gnu-ld]

run: ["{unless host}{qemu}", "{program}"]
