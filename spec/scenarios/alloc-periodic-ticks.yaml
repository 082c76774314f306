version: 1
about: >-
  Two types alternate, and each pair is just over a tick's worth. The second always crosses the
  line, so ticks never show the first.
tags: [alloc, ticks, known-fault]

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 20
          do: [{call: App.Shop.Round}]
      App.Shop.Round:
        - alloc: {type: App.Hidden, size: 51200}
        - alloc: {type: App.Blamed, size: 51208}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [], type: App.Hidden, events: 0}
  - {allocations: [], type: App.Blamed, events: 20, bytes: 2048160} # 20 * 102408
  - {allocations: [], type: App.Hidden, in: truth, bytes: 1024000}
