version: 1
about: A method runs in its tier 0, instrumented and tier 1 bodies, and is one method throughout.
tags: [code, tiers]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Hash.Mix
        - {promote: App.Hash.Mix, to: instrumented}
        - call: App.Hash.Mix
        - {promote: App.Hash.Mix, to: tier1}
        - call: App.Hash.Mix
        - work: 1ms
      App.Hash.Mix:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Hash.Mix], samples: 6, tiers: [tier0, instrumented, tier1]}
  - {stack: [App.Program.Main], samples: 1, tiers: [tier0]}
  - unknown: 0
