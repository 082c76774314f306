version: 1
about: >-
  A chain of frame pointers ends in C code that reuses the register. One unknown frame stands
  for the rest of that run, and the snapshot carries on.
tags: [mixed, walks, frame-pointer]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]
  native-walker: frame-pointer

modules:
  App:
    methods:
      App.Program.Main:
        - call: outer
      App.Program.Callback:
        - work: 3ms
  libwork.so:
    code: native
    methods:
      outer:
        - work: 2ms
        - call: inner
      inner:
        frame-pointer: false
        do:
          - call: App.Program.Callback

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, outer]
    whole: true
    samples: 2
  - stack: [App.Program.Main, "?", inner, App.Program.Callback]
    whole: true
    samples: 3
  - unknown: 3
