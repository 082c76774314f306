version: 1
about: >-
  .NET 10 garbles the line of a name that is not ASCII, and glues the next entry to it. That
  method is unknown, and the next is still named.
tags: [side-files, perf-map, names, damage]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  rundown: false
  loads: false
  side-files: [perf-map]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Größe.Messen
        - call: App.Program.Next
      App.Größe.Messen:
        - work: 2ms
      App.Program.Next:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, "?"]
    whole: true
    samples: 2
  - stack: [App.Program.Main, App.Program.Next]
    whole: true
    samples: 3
  - diagnostic: symbol-bad-line
