version: 1
about: The mappings of two native libraries overlap, and each has a symbol with samples.
tags: [nettrace-6, mixed, boundaries, known-fault]
level: may
reason: >-
  The format has no rule for an overlap. We give a symbol the module of the mapping it refers to.
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - call: inflate
        - call: encrypt
  libz.so:
    code: native
    methods:
      inflate:
        address: 0x7F0800000100
        size: 16
        do:
          - work: 2ms
  libcrypto.so:
    code: native
    methods:
      encrypt:
        address: 0x7F0800000200
        size: 16
        do:
          - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, inflate], whole: true, samples: 2}
  - {stack: [App.Program.Main, encrypt], whole: true, samples: 3}
