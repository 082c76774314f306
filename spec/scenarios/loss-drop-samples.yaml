version: 1
about: Of eight samples only the 1st, 2nd and 6th arrive. A gap shows three lost, the end two more.
tags: [loss, drop, known-fault]
level: may
reason: A tool may spread the time of lost samples over their neighbours, or leave it out.
trace:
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
  - diagnostic: events-lost
