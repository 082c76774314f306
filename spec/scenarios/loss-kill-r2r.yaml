version: 1
about: The process dies before the rundown that would have named its ReadyToRun code.
tags: [loss, kill, r2r, unknown, known-fault]
level: may
reason: The file is cut short, and how much of its end to trust is a tool's own choice.
trace:
  kill: 5ms

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - call: Text.Parser.Parse
  Text:
    code: r2r
    methods:
      Text.Parser.Parse:
        - work: 10ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, "?"], whole: true, samples: 3}
  - truncated: true
  - unknown: 3
