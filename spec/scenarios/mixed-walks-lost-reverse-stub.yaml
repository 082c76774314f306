version: 1
about: >-
  A small optimised callback has no frame pointer, so the reverse stub that called it is lost.
  Every other frame is found.
tags: [mixed, walks, stubs, frame-pointer]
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
        tier: tier1
        frame-pointer: false
        do:
          - work: 3ms
  libwork.so:
    code: native
    methods:
      outer:
        marshalled: true
        do:
          - work: 2ms
          - call: inner
      inner:
        - call: App.Program.Callback

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, IL_STUB_PInvoke, outer, inner, App.Program.Callback]
    whole: true
    samples: 3
  - stack: [IL_STUB_ReversePInvoke, App.Program.Callback]
    whole: true
    samples: 0
  - stack: [App.Program.Main, IL_STUB_PInvoke, outer, inner, IL_STUB_ReversePInvoke, App.Program.Callback]
    whole: true
    in: truth
    samples: 3
