version: 1
about: The rundown of a warm process leaves out a generic instantiation. Only that is unknown.
tags: [loss, attach, r2r, unknown, known-fault]
trace:
  start: 1ms

modules:
  App:
    code: r2r
    methods:
      App.Program.Main:
        - work: 1ms
        - call: "App.Sorter`1[System.Int32].Sort"
        - work: 1ms
      "App.Sorter`1[System.Int32].Sort":
        listed: false
        do:
          - work: 2ms
          - call: App.Program.Compare
      App.Program.Compare:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, "?"], whole: true, samples: 2}
  - {stack: [App.Program.Main, "?", App.Program.Compare], whole: true, samples: 3}
  - samples: 6
  - unknown: 5
