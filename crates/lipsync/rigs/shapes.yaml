# Nine drawings, numbered from 0 in this order. Each has the shapes that it is shown for.
version: 1
# node: Mouth
channel: MouthShape
drawings: {A: A, B: B, C: C, D: D, E: E, F: F, G: G, H: H, X: X}
