version: 1
about: >-
  The first managed address that the native walker meets is in a stub, which GetFunctionFromIP
  rejects and the snapshot skips. The walks still join, by sp.
tags: [mixed, walks, stubs]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]
  native-walker: garbage

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Files.Read
      App.Files.Read:
        - call: read_file
  libio.so:
    code: native
    methods:
      read_file:
        marshalled: true
        do:
          - call: read_block
      read_block:
        - block: 4ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Files.Read, IL_STUB_PInvoke, read_file, read_block]
    whole: true
    samples: 4
  - unknown: 0
