version: 1
about: >-
  The same mixed stack is sampled whole, and then by a walk that gives up at a native frame.
  Only the second has lost its root, and it keeps its weight.
tags: [mixed, nettrace-6, known-fault]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - call: outer
      App.Program.Callback:
        - work: 3ms
        - work: 2ms
          max-frames: 2
  libwork.so:
    code: native
    methods:
      outer:
        - call: inner
      inner:
        - call: App.Program.Callback

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, outer, inner, App.Program.Callback]
    whole: true
    samples: 3
  - stack: [inner, App.Program.Callback]
    whole: true
    samples: 2
  - samples: 5
