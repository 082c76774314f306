version: 1
about: >-
  A walker that cannot step out of managed code finds the forward stub, whose callee is native,
  and loses the reverse one.
tags: [mixed, walks, stubs]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]
  native-walker: garbage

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
