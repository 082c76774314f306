version: 1
about: >-
  A jitdump also lists the precompiled methods that ran, with their cold parts.
tags: [side-files, jitdump, r2r]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  rundown: false
  loads: false
  side-files: [jitdump]

modules:
  App:
    methods:
      App.Program.Main:
        - call: Lib.Parser.Parse(string,int32)
  Lib:
    code: r2r
    methods:
      Lib.Parser.Parse(string,int32):
        - work: 3ms
        - work: 2ms
          cold: true

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, "Lib.Parser.Parse(string,int32)"]
    whole: true
    tiers: [r2r]
    samples: 5
  - unknown: 0
