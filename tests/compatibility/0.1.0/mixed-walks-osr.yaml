version: 1
about: >-
  After on-stack replacement the native walker sees the method twice, and the snapshot once.
  Once is right.
tags: [mixed, walks, tiers]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Program.Loop
      App.Program.Loop:
        - work: 1ms
        - promote: App.Program.Loop
          to: osr
        - work: 2ms
        - call: checksum
  libz.so:
    code: native
    methods:
      checksum:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Program.Loop]
    whole: true
    tiers: [tier0, osr]
    samples: 3
  - stack: [App.Program.Main, App.Program.Loop, checksum]
    whole: true
    samples: 4
  - samples: 7
