version: 1
about: >-
  Two dynamic methods own one address in turn. The times in the jitdump give each its own
  samples, whatever the perf map says.
tags: [side-files, jitdump, dynamic]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  rundown: false
  loads: false
  side-files: [jitdump, perf-map]

modules:
  App:
    methods:
      App.Program.Main:
        - call: First
        - unload: First
        - call: Second
      First:
        dynamic: true
        do:
          - work: 2ms
      Second:
        dynamic: true
        do:
          - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, First]
    whole: true
    samples: 2
  - stack: [App.Program.Main, Second]
    whole: true
    samples: 3
  - diagnostic: symbol-overlap
    present: false
