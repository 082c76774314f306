version: 1
about: One array of 5 GB overflows the tick's 32-bit amount. Only the 64-bit one is right.
tags: [alloc, ticks, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - alloc: {type: "System.Int64[]", size: 5_000_000_000}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main], heap: loh, events: 1, bytes: 5_000_000_000}
