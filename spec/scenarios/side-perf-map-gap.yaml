version: 1
about: >-
  Code that the map does not list lies between two methods that it does. It is unknown, not the
  nearest symbol.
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
        - call: App.Work.Before
        - call: App.Work.Unlisted
        - call: App.Work.After
      App.Work.Before:
        - work: 1ms
      App.Work.Unlisted:
        listed: false
        do:
          - work: 2ms
      App.Work.After:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Work.Before]
    whole: true
    samples: 1
  - stack: [App.Program.Main, "?"]
    whole: true
    samples: 2
  - stack: [App.Program.Main, App.Work.After]
    whole: true
    samples: 4
  - unknown: 2
