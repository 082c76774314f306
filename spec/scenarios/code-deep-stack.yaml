version: 1
about: A stack of 99 frames, the deepest that the runtime's cap cannot have touched, is kept whole.
tags: [code, frame-cap, boundaries]

modules:
  A:
    methods:
      A.P.Main:
        - {call: A.D.Down, depth: 97}
        - work: 1ms
      A.D.Down: [{call: A.D.Leaf}]
      A.D.Leaf: [{work: 2ms}]

threads:
  - run: A.P.Main

expect:
  - {stack: [A.D.Down, A.D.Leaf], cut: false, samples: 2}
  - samples: 3
