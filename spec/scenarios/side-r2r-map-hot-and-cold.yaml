version: 1
about: >-
  With no rundown only the R2R map names precompiled code. A method in two parts has two lines,
  and is one frame.
tags: [side-files, r2r-map, r2r]
level: may
reason: >-
  No event names the precompiled method, so only a consumer that reads the R2R map can match.
trace:
  rundown: false
  side-files: [r2r-map]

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
