version: 1
about: One stack is walked to its root, and then again only part of the way. Both keep their weight.
tags: [loss, frame-cap, known-fault]
level: may
reason: A tool may graft the cut stack on to the root that it has seen.

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Disk.Open
        - work: 1ms
      App.Disk.Open:
        - call: App.Disk.Seek
      App.Disk.Seek:
        - work: 3ms
        - {work: 2ms, max-frames: 2}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Disk.Open, App.Disk.Seek], whole: true, samples: 3}
  - {stack: [App.Disk.Open, App.Disk.Seek], whole: true, samples: 2}
  - samples: 6
