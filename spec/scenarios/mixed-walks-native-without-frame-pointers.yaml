version: 1
about: >-
  C code built without frame pointers is no obstacle to a walker that has its unwind data.
tags: [mixed, walks, frame-pointer]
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
        marshalled: true
        do:
          - work: 3ms
  libwork.so:
    code: native
    methods:
      outer:
        marshalled: true
        frame-pointer: false
        do:
          - work: 2ms
          - call: inner
      inner:
        frame-pointer: false
        do:
          - call: App.Program.Callback

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, IL_STUB_PInvoke, outer]
    whole: true
    samples: 2
  - stack: [App.Program.Main, IL_STUB_PInvoke, outer, inner, IL_STUB_ReversePInvoke, App.Program.Callback]
    whole: true
    samples: 3
  - unknown: 0
