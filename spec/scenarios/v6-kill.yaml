version: 1
about: >-
  The process dies in native code. The file has no end block, and the symbols that it has still
  hold.
tags: [nettrace-6, kill, mixed, known-fault]
level: may
reason: The file is cut short, and how much of its end to trust is a tool's own choice.
trace:
  format: nettrace-6
  kill: 5ms

modules:
  App:
    methods:
      App.Program.Main:
        - work: 2ms
        - call: inflate
  libz.so:
    code: native
    methods:
      inflate:
        - work: 10ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main], whole: true, samples: 2}
  - {stack: [App.Program.Main, inflate], whole: true, samples: 3}
  - truncated: true
  - lost: 0
