version: 1
about: >-
  A thread that C code started calls into managed code. Its snapshot ends with a marker, and its
  root is native.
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
        - block: 3ms
      App.Program.OnEvent:
        - work: 3ms
  libevents.so:
    code: native
    methods:
      worker_start:
        - call: dispatch
      dispatch:
        - call: App.Program.OnEvent

threads:
  - run: App.Program.Main
  - run: worker_start

expect:
  - stack: [App.Program.Main]
    whole: true
    samples: 3
  - stack: [worker_start, dispatch, App.Program.OnEvent]
    whole: true
    cut: false
    samples: 3
