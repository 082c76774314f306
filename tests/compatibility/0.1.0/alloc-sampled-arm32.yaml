version: 1
about: >-
  Sampled events on all three heaps. An object of megabytes is always sampled, once, and stands
  for itself alone. Pointers take four bytes.
tags: [alloc, sampled, 32-bit]
level: may
reason: There is more than one unbiased estimate of the bytes behind an event.
target: linux-arm
trace:
  allocations: sampled

modules:
  App:
    methods:
      App.Program.Main:
        - alloc: {type: "System.Int32[]", size: 4_000_000, count: 3}
        - alloc: {type: "System.Byte[]", size: 5_000_000, pinned: true}
        - alloc: {type: System.String, size: 40, count: 256_000}

threads:
  - run: App.Program.Main

expect:
  # The chance of missing 4000000 bytes is e^-39.
  - {allocations: [App.Program.Main], heap: loh, events: 3, bytes: 12_000_000}
  - {allocations: [App.Program.Main], heap: poh, events: 1, bytes: 5_000_000}
  # 100 events are expected, with a standard deviation of 10.
  - {allocations: [App.Program.Main], heap: soh, bytes: 10_240_000, within: 30%}
