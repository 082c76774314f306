version: 1
about: >-
  Two images have a method at the same offset, each sampled at its first byte. Each map must be
  applied at the base of its own image, here above 2^31 in a 32-bit process.
tags: [side-files, r2r-map, r2r, 32-bit, known-fault]
level: may
reason: >-
  No event names the precompiled methods, so only a consumer that reads the R2R maps can match.
target: linux-arm
trace:
  rundown: false
  side-files: [r2r-map]

modules:
  App:
    methods:
      App.Program.Main:
        - call: Red.Entry.Run
        - call: Blue.Entry.Run
  Red:
    code: r2r
    methods:
      Red.Entry.Run:
        address: 0xD0002000
        size: 1
        do:
          - work: 2ms
  Blue:
    code: r2r
    methods:
      Blue.Entry.Run:
        address: 0xE1232000
        size: 1
        do:
          - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, Red.Entry.Run]
    whole: true
    samples: 2
  - stack: [App.Program.Main, Blue.Entry.Run]
    whole: true
    samples: 3
  - unknown: 0
