version: 1
about: >-
  Samples are lost in the middle and at the end. A gap shows the first three, and the thread's
  last sequence number the other two.
tags: [nettrace-6, drop, known-fault]
level: may
reason: A tool may spread the time of lost samples over their neighbours, or leave it out.
trace:
  format: nettrace-6
  drop:
    - {from: 2ms, to: 5ms, events: [samples]}
    - {from: 6ms, to: 8ms, events: [samples]}

modules:
  App:
    methods:
      App.Program.Main:
        - work: 8ms

threads:
  - run: App.Program.Main

expect:
  - samples: 3
  - {samples: 8, in: truth}
  - lost: 5
