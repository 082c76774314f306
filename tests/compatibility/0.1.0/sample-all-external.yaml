version: 1
about: A faulty runtime calls every sample external, even those of a thread that spins.
tags: [sample, known-fault]
level: may
reason: A CPU profiler may leave out external samples, and here that is all of them.
trace:
  sample-state: external

modules:
  App:
    methods:
      App.Threads.Spin: [{work: 3ms}]
      App.Threads.Sleep: [{block: 4ms}]

threads:
  - run: App.Threads.Spin
  - run: App.Threads.Sleep

expect:
  - {stack: [App.Threads.Spin], state: managed, samples: 3, in: truth}
  - {stack: [App.Threads.Spin], state: external, samples: 3}
  - {stack: [App.Threads.Sleep], state: external, samples: 4}
