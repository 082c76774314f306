version: 1
about: Events are written thread by thread, so a sample can come before the load that names it.
tags: [loss, order, threads, known-fault]
trace:
  order: buffered
  rundown: false

modules:
  App:
    methods:
      App.Producer.Run:
        - work: 1ms
        - call: App.Queue.Put
      App.Consumer.Run:
        - block: 2ms
        - call: App.Queue.Take
      App.Queue.Put: [{work: 3ms}]
      App.Queue.Take: [{work: 4ms}]

threads:
  - run: App.Producer.Run
  - run: App.Consumer.Run

expect:
  - {stack: [App.Producer.Run, App.Queue.Put], samples: 3}
  - {stack: [App.Consumer.Run, App.Queue.Take], samples: 4}
  - samples: 10
  - unknown: 0
  - lost: 0
