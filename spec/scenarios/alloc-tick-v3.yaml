version: 1
about: Version 3 of AllocationTick adds the object's address, and has no size.
tags: [alloc, ticks]
trace:
  tick-version: 3

modules:
  App:
    methods:
      App.Program.Main:
        - alloc: {type: System.String, size: 40000, count: 7}
        - alloc: {type: "System.Int32[]", size: 150000}

threads:
  - run: App.Program.Main

expect:
  # One in 3.
  - {allocations: [App.Program.Main], heap: soh, type: System.String, events: 2, bytes: 240000}
  - {allocations: [App.Program.Main], heap: loh, type: "System.Int32[]", events: 1, bytes: 150000}
