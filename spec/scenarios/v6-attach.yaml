version: 1
about: >-
  The session starts inside a native call. One library is named at the end, the other as it loads.
tags: [nettrace-6, attach, mixed, rundown]
level: may
reason: One symbol comes before the mapping that it belongs to, so a tool may not know its module.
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
  libhash.so:
    code: native
    methods:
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
