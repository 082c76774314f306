version: 1
about: A native function with no symbol lies between two that have one. It takes neither name.
tags: [nettrace-6, mixed, unknown]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - call: inflate
  libz.so:
    code: native
    methods:
      inflate:
        - work: 1ms
        - call: refill
      refill:
        listed: false
        do:
          - work: 2ms
          - call: crc32
      crc32:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, inflate], whole: true, samples: 1}
  - {stack: [App.Program.Main, inflate, "?"], whole: true, samples: 2}
  - {stack: [App.Program.Main, inflate, "?", crc32], whole: true, samples: 3}
