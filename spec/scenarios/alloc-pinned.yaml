version: 1
about: A pinned array is on the pinned heap at any size, even above the large heap's boundary.
tags: [alloc, ticks]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Shop.Receive
        - call: App.Shop.Send
      App.Shop.Receive:
        - alloc: {type: "System.Byte[]", size: 200000, count: 3, pinned: true}
      App.Shop.Send:
        - alloc: {type: "System.Byte[]", size: 10000, count: 25, pinned: true}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main, App.Shop.Receive], heap: poh, events: 3, bytes: 600000}
  # One in 11, and 3 left over.
  - {allocations: [App.Program.Main, App.Shop.Send], heap: poh, events: 2, bytes: 220000}
  - {allocations: [], heap: loh, events: 0}
  - {allocations: [], heap: poh, in: truth, bytes: 850000}
