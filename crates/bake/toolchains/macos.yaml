version: 1
description: Clang, for macOS on Apple silicon
extends: clang
platform: macos
arch: aarch64

programs:
  cc: {try: [[xcrun, --sdk, "{sdk}", clang], clang], hint: &sdk "install Xcode, or Clang and LLD with SDKROOT set to an SDK"}
  cxx: {try: [[xcrun, --sdk, "{sdk}", clang++], clang++], hint: *sdk}
  ar: {try: [[xcrun, ar], [llvm-ar, --format=darwin]], hint: install Xcode or LLVM}
helpers: [ld, ld64.lld]

variables:
  sdk: macosx
  triple: arm64-apple-macos11
  machine: --target={triple}
  link-flags: "{unless on-macos}-fuse-ld=lld"

package: app
