# The blend shapes of ARKit that speech moves. The jaw shuts with the lips, so mouthClose is not needed.
version: 1
# node: Armature/Head
channels:
  jawOpen: {open: 0.6}
  mouthFunnel: {oh: 0.6, ou: 0.35, CH: 0.45, RR: 0.3}
  mouthPucker: {ou: 0.8, oh: 0.25, RR: 0.2}
  mouthRollLower: {FF: 0.6, PP: 0.25}
  mouthRollUpper: {PP: 0.2}
  mouthShrugUpper: {FF: 0.25, CH: 0.2}
  mouthPressLeft: &press {PP: 0.4}
  mouthPressRight: *press
  mouthSmileLeft: &smile {ih: 0.25, E: 0.15, SS: 0.15}
  mouthSmileRight: *smile
  mouthStretchLeft: &stretch {E: 0.25, ih: 0.2, SS: 0.2, kk: 0.1, DD: 0.1}
  mouthStretchRight: *stretch
  mouthLowerDownLeft: &lower {aa: 0.3, E: 0.35, ih: 0.35, SS: 0.4, CH: 0.35, DD: 0.25, kk: 0.25, nn: 0.2, TH: 0.2}
  mouthLowerDownRight: *lower
  mouthUpperUpLeft: &upper {FF: 0.35, CH: 0.3, SS: 0.2, E: 0.15, ih: 0.15, aa: 0.1, TH: 0.15}
  mouthUpperUpRight: *upper
  tongueOut: {TH: 0.25}
