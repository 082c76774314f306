version: 1
about: >-
  C code calls back into managed code. EventPipe keeps one unnamed address for the two C frames,
  and charges time in C to the managed caller as external.
tags: [mixed, eventpipe]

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
        - call: App.Program.Callback

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main]
    whole: true
    state: external
    samples: 2
  - stack: [App.Program.Main, "?", App.Program.Callback]
    whole: true
    state: managed
    samples: 3
  - unknown: 3
  - stack: [App.Program.Main, outer, inner, App.Program.Callback]
    whole: true
    in: truth
    samples: 3
