version: 1
about: >-
  Stubs and a sandwich with 32-bit pointers.
tags: [mixed, walks, stubs, 32-bit]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
target: win-x86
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
        do:
          - work: 2ms
          - call: inner
      inner:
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
