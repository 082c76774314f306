version: 1
about: >-
  The task events around a suspension are lost. The next work on the thread gets no stale chain.
tags: [async, tpl, drop]
level: may
reason: How much to forget after a loss is a tool's own choice.
pool: 1
trace:
  drop:
    - {from: 2ms, to: 5ms, events: [async]}

modules:
  App:
    methods:
      App.Program.Main:
        - start: App.Shop.ServeAsync
        - start: App.Shop.AuditAsync
        - start: App.Shop.SendAsync
      App.Shop.ServeAsync:
        async: state-machine
        do:
          - await: App.Shop.QueryAsync
      App.Shop.QueryAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 2ms # its end, at 3 ms, is lost
      App.Shop.AuditAsync:
        async: state-machine
        do:
          - await: {delay: 4ms}
          - work: 3ms # its start is lost
      App.Shop.SendAsync:
        async: state-machine
        do:
          - await: {delay: 8ms}
          - await: App.Shop.SaveAsync
      App.Shop.SaveAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - {async: [App.Shop.QueryAsync], samples: 2}
  - {async: [App.Shop.AuditAsync], whole: true, samples: 3}
  - {async: [App.Shop.SendAsync, App.Shop.SaveAsync], whole: true, samples: 4}
  - diagnostic: events-lost
