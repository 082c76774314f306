version: 1
about: In a warm process with no rundown, only a method that is first called later has a name.
tags: [loss, attach, rundown, unknown, known-fault]
level: may
reason: The module loaded before the session, so tools differ on what to call it.
trace:
  start: 2ms
  rundown: false

modules:
  App:
    methods:
      App.Program.Main:
        - work: 4ms # 2 of them are seen
        - call: App.Report.Build
        - work: 1ms
      App.Report.Build:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - {stack: ["?"], whole: true, samples: 3}
  - {stack: ["?", App.Report.Build], whole: true, samples: 4}
  - unknown: 7
  - lost: 0
