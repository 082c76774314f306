version: 1
about: An object of 84999 bytes is small, and one of 85000 is large.
tags: [alloc, ticks, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - alloc: {type: App.Under, size: 84999, count: 4}
        - alloc: {type: App.Exact, size: 85000, count: 4}

threads:
  - run: App.Program.Main

expect:
  # Every second object passes 102400 bytes.
  - {allocations: [App.Program.Main], heap: soh, type: App.Under, events: 2, bytes: 339996}
  - {allocations: [App.Program.Main], heap: loh, type: App.Exact, events: 2, bytes: 340000}
  - {allocations: [], events: 4}
