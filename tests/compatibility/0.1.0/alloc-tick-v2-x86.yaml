version: 1
about: >-
  Version 2 of AllocationTick ends after the heap index. In a 32-bit process the type id takes
  four bytes, which moves the name.
tags: [alloc, ticks, 32-bit, windows]
target: win-x86
trace:
  tick-version: 2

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
