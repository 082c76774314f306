version: 1
about: A tier 1 body is loaded and never run, so no sample is in that tier.
tags: [code, tiers]

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - {promote: App.Program.Main, to: tier1} # only later calls would use it
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main], whole: true, samples: 5, tiers: [tier0]}
