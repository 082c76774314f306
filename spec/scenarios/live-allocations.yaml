version: 1
about: Three methods each fill one heap, with enough bytes for a live capture to be judged.
tags: [live, alloc]
modules:
  Shop:
    methods:
      Shop.Program.Main:
        - call: Shop.Cart.Fill
        - call: Shop.Report.Render
        - call: Shop.Net.Receive
      Shop.Cart.Fill:
        - alloc: {type: Shop.Order, size: 200, count: 75_000}
        - work: 5ms
      Shop.Report.Render:
        - alloc: {type: "System.Char[]", size: 200_000, count: 50}
        - work: 3ms
      Shop.Net.Receive:
        - alloc: {type: "System.Byte[]", size: 10_000, count: 550, pinned: true}
        - work: 2ms
threads:
  - run: Shop.Program.Main
expect:
  - {stack: [Shop.Cart.Fill], samples: 5}
  - {allocations: [Shop.Cart.Fill], heap: soh, type: Shop.Order, bytes: 15_000_000, within: 1%}
  - {allocations: [Shop.Report.Render], heap: loh, events: 50, bytes: 10_000_000}
  - {allocations: [Shop.Net.Receive], heap: poh, events: 50, bytes: 5_500_000} # one in 11
