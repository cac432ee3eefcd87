# The five vowels of VRM 1.0. In a glTF model, the names of VRM 0.x and VRoid are found too.
version: 1
# node: Face
channels:
  aa: {aa: 1, kk: 0.2, nn: 0.15, TH: 0.15, or: [Fcl_MTH_A, a]}
  ih: {ih: 0.9, SS: 0.5, DD: 0.4, CH: 0.3, kk: 0.2, nn: 0.2, TH: 0.2, FF: 0.15, or: [Fcl_MTH_I, i]}
  ou: {ou: 1, RR: 0.45, CH: 0.3, or: [Fcl_MTH_U, u]}
  ee: {E: 0.9, or: [Fcl_MTH_E, e]}
  oh: {oh: 1, RR: 0.15, or: [Fcl_MTH_O, o]}
