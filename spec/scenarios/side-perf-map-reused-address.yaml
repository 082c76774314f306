version: 1
about: >-
  Two dynamic methods own one address in turn. A perf map has no times, so its last line takes
  all five samples, and replay warns of it.
tags: [side-files, perf-map, dynamic]
level: may
reason: >-
  The map cannot say which owner is right; calling the address unknown is as good.
trace:
  rundown: false
  loads: false
  side-files: [perf-map]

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
  - stack: [App.Program.Main, Second]
    whole: true
    samples: 5
  - stack: [App.Program.Main, First]
    whole: true
    in: truth
    samples: 2
  - diagnostic: symbol-overlap
