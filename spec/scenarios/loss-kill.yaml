version: 1
about: The process dies. The file has no rundown and no end, but its blocks are whole and all count.
tags: [loss, kill, known-fault]
trace:
  kill: 5ms

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - call: App.Report.Build
      App.Report.Build:
        - work: 10ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main], samples: 2}
  - {stack: [App.Program.Main, App.Report.Build], samples: 3}
  - truncated: true
  - unknown: 0
  - lost: 0
  - diagnostic: trace-truncated
