# Preston Blair's drawings, numbered from 0 in this order. Each has the shapes that it is shown for.
version: 1
# node: Mouth
channel: MouthShape
drawings: {AI: D, O: E, E: C, U: F, etc: B, L: H, WQ: [], MBP: A, FV: G, rest: X}
