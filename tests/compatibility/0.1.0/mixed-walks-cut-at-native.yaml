version: 1
about: >-
  The same mixed stack is walked whole, and then by walkers that give up at a native frame. Only
  the second is marked as cut, and it keeps its weight.
tags: [mixed, walks, known-fault]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]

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
    cut: false
    samples: 3
  - stack: [inner, App.Program.Callback]
    whole: true
    cut: true
    samples: 2
