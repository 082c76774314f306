version: 1
about: >-
  Two threads share a heap's counter. The truth has each one's bytes, and ticks go to whichever
  crosses the line.
tags: [alloc, ticks, threads]

modules:
  App:
    methods:
      App.Shop.Import:
        - repeat: 4
          do: [{alloc: {type: App.Row, size: 1000, count: 70}}, {work: 2ms}]
      App.Shop.Export:
        - repeat: 4
          do: [{alloc: {type: App.Line, size: 40000}}, {work: 2ms}]

threads:
  - {run: App.Shop.Import, id: 501}
  - {run: App.Shop.Export, id: 502, start: 1ms}

expect:
  - {allocations: [App.Shop.Import], thread: 501, in: truth, events: 280, bytes: 280000}
  - {allocations: [App.Shop.Export], thread: 502, in: truth, events: 4, bytes: 160000}
  - {allocations: [], thread: 501, events: 0}
  # 70000 + 40000 each time.
  - {allocations: [App.Shop.Export], thread: 502, events: 4, bytes: 440000}
