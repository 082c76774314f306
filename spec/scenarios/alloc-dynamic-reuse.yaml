version: 1
about: >-
  Two dynamic methods allocate from the same address in turn. A tick's stack is named at its time.
tags: [alloc, ticks, dynamic, reuse]

modules:
  App:
    methods:
      App.Program.Main:
        - call: first
        - work: 1ms
        - unload: first
        - call: second
        - work: 1ms
      first:
        dynamic: true
        do:
          - alloc: {type: "System.Byte[]", size: 200000}
      second:
        dynamic: true
        do:
          - alloc: {type: "System.Byte[]", size: 300000}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main, first], events: 1, bytes: 200000}
  - {allocations: [App.Program.Main, second], events: 1, bytes: 300000}
