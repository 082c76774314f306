version: 1
about: >-
  On .NET 8 the perfinfo file gives the base that the R2R map needs, and the perf map names the
  rest.
tags: [side-files, r2r-map, perf-map, r2r]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
runtime: coreclr-8
trace:
  rundown: false
  loads: false
  side-files: [perf-map, r2r-map]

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
  - diagnostic: r2r-map-no-base
    present: false
