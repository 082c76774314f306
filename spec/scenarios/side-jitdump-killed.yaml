version: 1
about: >-
  A profiler attaches late and the process is killed, so there are neither load events nor a
  rundown. The jitdump, written from the start, names every frame.
tags: [side-files, jitdump, loss]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  start: 2ms
  kill: 6ms
  side-files: [jitdump]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Server.Serve
      App.Server.Serve:
        - work: 20ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Server.Serve]
    whole: true
    samples: 4
  - truncated: true
  - unknown: 0
