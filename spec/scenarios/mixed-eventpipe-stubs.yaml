version: 1
about: >-
  The same sandwich through a marshalled P/Invoke and a delegate. Both IL stubs are on the true
  stack, and in no EventPipe stack.
tags: [mixed, eventpipe, stubs]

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
  - stack: [App.Program.Main]
    whole: true
    samples: 2
  - stack: [App.Program.Main, "?", App.Program.Callback]
    whole: true
    samples: 3
  - stack: [App.Program.Main, IL_STUB_PInvoke, outer, inner, IL_STUB_ReversePInvoke, App.Program.Callback]
    whole: true
    in: truth
    samples: 3
