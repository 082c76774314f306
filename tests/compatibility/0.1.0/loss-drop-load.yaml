version: 1
about: A method's load event is lost, and the rundown makes up for it.
tags: [loss, drop, rundown]
trace:
  drop:
    - {from: 1ms, to: 3ms, events: [loads]}

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - call: App.Report.Build
        - work: 1ms
      App.Report.Build:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Report.Build], samples: 4}
  - unknown: 0
  - lost: 2 # MethodJittingStarted and MethodLoadVerbose
