version: 1
about: A 32-bit process has managed and native code above 2^31.
tags: [nettrace-6, 32-bit, mixed]
target: linux-arm
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - work: 1ms
        - call: inflate
  libz.so:
    code: native
    methods:
      inflate:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main], whole: true, samples: 1}
  - {stack: [App.Program.Main, inflate], whole: true, samples: 2}
