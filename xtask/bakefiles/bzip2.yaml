targets:
  bz2:
    kind: static
    sources: ["{blocksort,bzlib,compress,crctable,decompress,huffman,randtable}.c"]
  bzip2: {kind: executable, sources: [bzip2.c], deps: [bz2]}
