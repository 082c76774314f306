version: 1
about: A cap of two frames takes the roots, so two callers' stacks become one.
tags: [loss, frame-cap]
trace:
  max-frames: 2

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Job.Import
        - call: App.Job.Export
        - work: 1ms
      App.Job.Import: [{call: App.Disk.Open}]
      App.Job.Export: [{call: App.Disk.Open}]
      App.Disk.Open: [{call: App.Disk.Seek}]
      App.Disk.Seek: [{work: 2ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Disk.Open, App.Disk.Seek], whole: true, samples: 4}
  - {stack: [App.Program.Main, App.Job.Import, App.Disk.Open, App.Disk.Seek], samples: 2, in: truth}
  - {stack: [App.Program.Main], whole: true, samples: 1}
