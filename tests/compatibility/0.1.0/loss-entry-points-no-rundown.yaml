version: 1
about: An entry-point event has no size. Without the rundown, no extent is invented for it.
tags: [loss, rundown, r2r, unknown, known-fault]
level: may
reason: Guessing an extent from the next entry point is a policy, and here it would guess right.
trace:
  entry-points: true
  rundown: false

modules:
  App:
    methods:
      App.Program.Main:
        - call: Text.Parser.Parse
        - work: 1ms
  Text:
    code: r2r
    methods:
      Text.Parser.Parse:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, "?"], whole: true, samples: 3}
  - unknown: 3
