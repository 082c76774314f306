version: 1
about: >-
  Collections of each generation come between allocations. Their events are not samples or ticks.
tags: [alloc, ticks, gc]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Shop.Fill
        - gc: 0
        - call: App.Shop.Fill
        - gc: 1
        - call: App.Shop.Fill
        - gc: 2
        - work: 1ms
      App.Shop.Fill:
        - alloc: {type: System.String, size: 60000, count: 2}
        - work: 1ms

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main, App.Shop.Fill], events: 3, bytes: 360000}
  - {stack: [App.Program.Main, App.Shop.Fill], samples: 3}
  - samples: 4
