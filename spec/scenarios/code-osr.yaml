version: 1
about: On-stack replacement moves a running loop to a new body, which replaces its frame.
tags: [code, tiers]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Grid.Fill
        - work: 1ms
      App.Grid.Fill:
        - work: 2ms
        - {promote: App.Grid.Fill, to: osr}
        - work: 3ms
        - call: App.Grid.Set
      App.Grid.Set:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Grid.Fill], whole: true, samples: 5, tiers: [tier0, osr]}
  - {stack: [App.Program.Main, App.Grid.Fill, App.Grid.Set], whole: true, samples: 2}
  - {stack: [App.Grid.Fill, App.Grid.Fill], samples: 0}
