version: 1
about: >-
  The session starts inside a native call. What is loaded already is listed first.
tags: [nettrace-6, attach, mixed]
trace:
  format: nettrace-6
  start: 2ms

modules:
  App:
    methods:
      App.Program.Main:
        - call: inflate
        - work: 1ms
  libz.so:
    code: native
    methods:
      inflate:
        - work: 4ms # 2 are seen
        - call: crc32
      crc32:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, inflate], whole: true, samples: 2}
  - {stack: [App.Program.Main, inflate, crc32], whole: true, samples: 3}
  - samples: 6
  - unknown: 0
  - lost: 0
