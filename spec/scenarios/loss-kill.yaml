version: 1
about: The process dies. The file has no rundown and no end, and what came before still counts.
tags: [loss, kill, known-fault]
level: may
reason: The file is cut short, and how much of its end to trust is a tool's own choice.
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
