version: 1
about: A sample with stack id 0 has no stack. It does not inherit that of the event before it.
tags: [sample, known-fault]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Report.Build
        - work: 2ms
      App.Report.Build:
        - work: 3ms
        - {work: 2ms, max-frames: 0}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Report.Build], samples: 3}
  - {stack: [App.Program.Main], samples: 2}
  - samples: 7
  - unknown: 0
