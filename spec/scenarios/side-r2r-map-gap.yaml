version: 1
about: >-
  Samples fall on a method's last byte, one past it, and in the middle of code that the map does
  not list. Only the first is that method. A one-byte body pins a sample to its address.
tags: [side-files, r2r-map, r2r, known-fault]
level: may
reason: >-
  The trace names nothing, so only a consumer that reads the side file can match.
trace:
  rundown: false
  loads: false
  side-files: [r2r-map]

modules:
  App:
    code: r2r
    methods:
      App.Program.Main:
        - call: App.Work.Before
        - call: App.Work.Adjacent
        - call: App.Work.Unlisted
        - call: App.Work.After
      App.Work.Before:
        address: 0x7F0200002000
        size: 1
        do:
          - work: 1ms
      App.Work.Adjacent:
        address: 0x7F0200002001
        size: 1
        listed: false
        do:
          - work: 2ms
      App.Work.Unlisted:
        address: 0x7F0200002010
        size: 0xF0
        listed: false
        do:
          - work: 3ms
      App.Work.After:
        address: 0x7F0200002100
        do:
          - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Work.Before]
    whole: true
    samples: 1
  - stack: [App.Program.Main, "?"]
    whole: true
    samples: 5
  - stack: [App.Program.Main, App.Work.After]
    whole: true
    samples: 4
