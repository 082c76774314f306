version: 1
about: A thread stays in a tier 0 body after tier 1 has loaded. A new tier unloads nothing.
tags: [code, tiers]
trace:
  rundown: false # so that only the two load events, with one method id, name the bodies

modules:
  App:
    methods:
      App.Program.Early:
        - call: App.Hash.Mix # 0 to 5 ms, in tier 0
      App.Program.Late:
        - {promote: App.Hash.Mix, to: tier1}
        - call: App.Hash.Mix # 2 to 7 ms, in tier 1
      App.Hash.Mix:
        - work: 5ms

threads:
  - run: App.Program.Early
  - {run: App.Program.Late, start: 2ms}

expect:
  - {stack: [App.Program.Early, App.Hash.Mix], samples: 5}
  - {stack: [App.Program.Late, App.Hash.Mix], samples: 5}
  - {stack: [App.Hash.Mix], samples: 10, tiers: [tier0, tier1]}
  - unknown: 0
