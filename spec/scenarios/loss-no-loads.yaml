version: 1
about: Without load events, the rundown alone names every body, the older tier's too.
tags: [loss, rundown, tiers]
trace:
  loads: false

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Hash.Mix
        - {promote: App.Hash.Mix, to: tier1}
        - call: App.Hash.Mix
        - work: 1ms
      App.Hash.Mix:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Hash.Mix], samples: 4, tiers: [tier0, tier1]}
  - unknown: 0
  - lost: 0
