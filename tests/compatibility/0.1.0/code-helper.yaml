version: 1
about: A JIT helper has a method event but no module, and is still a named frame.
tags: [code, known-fault]
level: may
reason: A helper has no module or type, and each tool has its own way to spell that.

modules:
  App:
    methods:
      App.Program.Main:
        - call: JIT_WriteBarrier
        - work: 2ms
      JIT_WriteBarrier:
        helper: true
        do:
          - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, JIT_WriteBarrier], samples: 3}
  - unknown: 0
