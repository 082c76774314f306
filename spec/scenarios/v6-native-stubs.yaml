version: 1
about: >-
  Marshalled calls into C and back. Version 6 names the native frames, and the IL stubs are
  managed frames between them.
tags: [nettrace-6, mixed, stubs]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - call: sort
      App.Shop.Compare:
        marshalled: true
        do:
          - work: 3ms
  libsort.so:
    code: native
    methods:
      sort:
        marshalled: true
        do:
          - work: 2ms
          - call: App.Shop.Compare

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, IL_STUB_PInvoke, sort], state: external, whole: true, samples: 2}
  - stack: [App.Program.Main, IL_STUB_PInvoke, sort, IL_STUB_ReversePInvoke, App.Shop.Compare]
    state: managed
    whole: true
    samples: 3
  - unknown: 0
