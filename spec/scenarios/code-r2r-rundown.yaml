version: 1
about: ReadyToRun code has no load event. The rundown names it, after all of its samples.
tags: [code, r2r]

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
  - {stack: [App.Program.Main, Text.Parser.Parse], samples: 3, tiers: [r2r]}
  - {stack: [App.Program.Main, Text.Parser.Parse, App.Program.OnToken], samples: 2}
  - unknown: 0
