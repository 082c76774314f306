version: 1
about: Each heap has a counter of its own, so allocations that alternate between them do not add up.
tags: [alloc, ticks]

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 5
          do: [{call: App.Shop.Round}]
      App.Shop.Round:
        - alloc: {type: App.Small, size: 30000}
        - alloc: {type: App.Large, size: 90000}
        - alloc: {type: "System.Byte[]", size: 20000, pinned: true}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [], heap: soh, events: 1, bytes: 120000} # the 4th
  - {allocations: [], heap: loh, events: 2, bytes: 360000} # the 2nd and 4th
  - {allocations: [], heap: poh, events: 0} # 100000 in all
