version: 1
about: >-
  A jitdump keeps a name that is not ASCII intact.
tags: [side-files, jitdump, names]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
target: linux-arm64
trace:
  rundown: false
  loads: false
  side-files: [jitdump]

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
  - stack: [App.Program.Main, App.Größe.Messen]
    whole: true
    samples: 2
  - stack: [App.Program.Main, App.Program.Next]
    whole: true
    samples: 3
