version: 1
about: .NET 8 runs jitted code in two tiers, and ReadyToRun code.
tags: [target, tiers, r2r]
runtime: coreclr-8

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Hash.Mix
        - {promote: App.Hash.Mix, to: tier1}
        - call: App.Hash.Mix
        - call: Text.Parser.Parse
        - work: 1ms
      App.Hash.Mix: [{work: 2ms}]
  Text:
    code: r2r
    methods:
      Text.Parser.Parse: [{work: 3ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Hash.Mix], samples: 4, tiers: [tier0, tier1]}
  - {stack: [App.Program.Main, Text.Parser.Parse], samples: 3}
