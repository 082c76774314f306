version: 1
about: The first tick of a late session includes bytes from before it began.
tags: [alloc, ticks, attach]
trace:
  start: 1ms

modules:
  App:
    methods:
      App.Program.Main:
        - alloc: {type: App.Early, size: 60000, count: 3} # a tick, and 60000 left over
        - work: 2ms
        - alloc: {type: App.Late, size: 50000}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [], type: App.Early, events: 0}
  - {allocations: [App.Program.Main], type: App.Late, events: 1, bytes: 110000}
  - lost: 0
