version: 1
about: Each process has its own allocation counters.
tags: [nettrace-6, processes, alloc, ticks]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Shop.Import:
        - alloc: {type: App.Row, size: 60000, count: 3}
        - work: 1ms
      App.Shop.Export:
        - alloc: {type: App.Line, size: 50000, count: 4}
        - work: 1ms

threads:
  - {run: App.Shop.Import, process: 4000}
  - {run: App.Shop.Export, process: 5000}

expect:
  - {allocations: [App.Shop.Import], process: 4000, events: 1, bytes: 120000}
  # Not 110000 and 150000.
  - {allocations: [App.Shop.Export], process: 5000, events: 1, bytes: 150000}
