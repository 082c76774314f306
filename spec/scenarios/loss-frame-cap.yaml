version: 1
about: Stacks of 99, 100, 101 and 150 frames. The runtime keeps the 100 nearest the leaf.
tags: [loss, frame-cap, known-fault]
level: may
reason: A tool may graft a cut stack on to a likely root, or move it under a marker of its own.

modules:
  A:
    methods:
      A.P.Main:
        - {call: A.D.Of99, depth: 98}
        - {call: A.D.Of100, depth: 99}
        - {call: A.D.Of101, depth: 100}
        - {call: A.D.Of150, depth: 149}
        - work: 1ms
      A.D.Of99: [{work: 1ms}]
      A.D.Of100: [{work: 2ms}]
      A.D.Of101: [{work: 3ms}]
      A.D.Of150: [{work: 4ms}]

threads:
  - run: A.P.Main

expect:
  - {stack: [A.D.Of99], cut: false, samples: 1}
  - {stack: [A.D.Of100], cut: true, samples: 2} # whole, but nothing in the trace says so
  - {stack: [A.D.Of101], cut: true, samples: 3}
  - {stack: [A.D.Of150], cut: true, samples: 4}
  - samples: 11
