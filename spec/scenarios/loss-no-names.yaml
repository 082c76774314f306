version: 1
about: With neither loads nor a rundown, every sample is kept and every frame is unknown.
tags: [loss, rundown, unknown, known-fault]
level: may
reason: Nothing in the trace has a name, so a tool may merge the unknown frames or leave them out.
trace:
  loads: false
  rundown: false

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Hash.Mix
        - work: 2ms
      App.Hash.Mix:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: ["?", "?"], whole: true, samples: 3}
  - {stack: ["?"], whole: true, samples: 2}
  - unknown: 8 # 3 x 2 + 2
