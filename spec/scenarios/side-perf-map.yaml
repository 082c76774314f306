version: 1
about: >-
  A trace with no method events is named by its perf map, tiers included.
tags: [side-files, perf-map]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  rundown: false
  loads: false
  side-files: [perf-map]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Cart.Total(int32)
        - promote: App.Cart.Total(int32)
          to: tier1
        - call: App.Cart.Total(int32)
      App.Cart.Total(int32):
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Cart.Total(int32)]
    whole: true
    tiers: [tier0, tier1]
    samples: 4
  - unknown: 0
