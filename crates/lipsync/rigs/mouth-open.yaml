# One blend shape, which follows the curve.
version: 1
# node: Armature/Head
channels:
  MouthOpen: {open: 1, live2d: ParamMouthOpenY, or: [mouth_open, jawOpen, jaw_open, viseme_aa, Fcl_MTH_A, aa]}
