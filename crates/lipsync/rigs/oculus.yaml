# Oculus's fifteen visemes. In a glTF model, Ready Player Me's names for them are found too.
version: 1
# node: Armature/Head
channels:
  sil: {sil: 1, or: viseme_sil}
  PP: {PP: 1, or: viseme_PP}
  FF: {FF: 1, or: viseme_FF}
  TH: {TH: 1, or: viseme_TH}
  DD: {DD: 1, or: viseme_DD}
  kk: {kk: 1, or: viseme_kk}
  CH: {CH: 1, or: viseme_CH}
  SS: {SS: 1, or: viseme_SS}
  nn: {nn: 1, or: viseme_nn}
  RR: {RR: 1, or: viseme_RR}
  aa: {aa: 1, or: viseme_aa}
  E: {E: 1, or: viseme_E}
  ih: {ih: 1, or: [viseme_I, viseme_ih]}
  oh: {oh: 1, or: [viseme_O, viseme_oh]}
  ou: {ou: 1, or: [viseme_U, viseme_ou]}
