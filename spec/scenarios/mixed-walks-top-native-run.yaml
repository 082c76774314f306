version: 1
about: >-
  A snapshot never reports the native frames at the top of the stack. They must come from the
  native walker.
tags: [mixed, walks]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]

modules:
  App:
    methods:
      App.Program.Main:
        - work: 1ms
        - call: compress
  libz.so:
    code: native
    methods:
      compress:
        - work: 2ms
        - call: deflate
      deflate:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main]
    whole: true
    samples: 1
  - stack: [App.Program.Main, compress]
    whole: true
    samples: 2
  - stack: [App.Program.Main, compress, deflate]
    whole: true
    samples: 3
