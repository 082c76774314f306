version: 1
about: >-
  A billion small objects are counted exactly. All but the last ticks are lost, which keeps the
  file small, and the gap gives their number.
tags: [alloc, ticks, drop]
trace:
  drop:
    - {from: 1ms, to: 2ms, events: [allocations]}

modules:
  App:
    methods:
      App.Program.Main:
        - work: 1ms
        - alloc: {type: System.Object, size: 24, count: 999_990_000}
        - work: 1ms
        - alloc: {type: System.Object, size: 24, count: 10_000}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main], in: truth, events: 1_000_000_000, bytes: 24_000_000_000}
  # A tick takes 4267 objects, or 102408 bytes. 999990000 = 234354 * 4267 + 1482, and 1482 + 10000
  # objects give two more.
  - lost: 234354
  - {allocations: [App.Program.Main], events: 2, bytes: 204816}
