version: 1
about: >-
  A perf map lists only what the JIT compiled, so precompiled code stays unknown.
tags: [side-files, perf-map, r2r]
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
  - stack: [App.Program.Main, "?"]
    whole: true
    samples: 5
  - unknown: 5
