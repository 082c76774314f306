version: 1
about: Samples are 10 ms apart, and not the usual 1 ms.
tags: [sample]
trace:
  interval: 10ms

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Report.Build # 0 to 34 ms: the samples at 5, 15 and 25
        - work: 40ms # 34 to 74 ms: those at 35, 45, 55 and 65
      App.Report.Build:
        - work: 34ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Report.Build], samples: 3}
  - {stack: [App.Program.Main], samples: 4}
