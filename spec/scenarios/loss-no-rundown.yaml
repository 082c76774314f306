version: 1
about: Without a rundown, load events still name jitted code, and nothing names ReadyToRun code.
tags: [loss, rundown, r2r, unknown, known-fault]
trace:
  rundown: false

modules:
  App:
    methods:
      App.Program.Main:
        - call: Text.Parser.Parse
        - work: 1ms
      App.Program.OnToken:
        - work: 2ms
  Text:
    code: r2r
    methods:
      Text.Parser.Parse:
        - work: 3ms
        - call: App.Program.OnToken

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, "?"], whole: true, samples: 3}
  - {stack: [App.Program.Main, "?", App.Program.OnToken], whole: true, samples: 2}
  - unknown: 5
  - lost: 0
  - truncated: false
  - diagnostic: rundown-missing
