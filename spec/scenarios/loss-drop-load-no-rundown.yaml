version: 1
about: A load event is lost and no rundown follows. An unknown frame stays in place, callers intact.
tags: [loss, drop, rundown, unknown, known-fault]
trace:
  rundown: false
  drop:
    - {from: 1ms, to: 3ms, events: [loads]}

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - call: App.Report.Build # loaded at 2 ms
        - work: 1ms
      App.Report.Build:
        - work: 2ms
        - call: App.Report.Format # loaded at 4 ms
      App.Report.Format:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, "?"], whole: true, samples: 2}
  - {stack: [App.Program.Main, "?", App.Report.Format], whole: true, samples: 4}
  - unknown: 6
  - lost: 2 # MethodJittingStarted and MethodLoadVerbose
