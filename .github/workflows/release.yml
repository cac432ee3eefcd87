name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - {os: ubuntu-latest}
          - {os: windows-latest, program: tool.exe, wheel: win_amd64, flags: -Ctarget-feature=+crt-static}
          - {os: macos-latest, program: tool, wheel: macosx_11_0_arm64}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - run: cargo test --locked
      - if: runner.os == 'Linux'
        run: cargo xtask dist
      - if: runner.os != 'Linux'
        shell: bash
        env:
          RUSTFLAGS: ${{ matrix.flags }}
        run: |
          cargo build --release --locked
          python xtask/dist/assemble.py target/release/${{ matrix.program }} ${{ matrix.wheel }} target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
