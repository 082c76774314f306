version: 1
about: >-
  A pooled ValueTask method has no task id, so a chain ends there. The stack of its wait event
  names it, and nothing names its caller.
tags: [async, tpl, value-task]
level: may
reason: A tool may take callers from the stack of the wait event, where we follow only task ids.

modules:
  App:
    methods:
      App.Program.Main:
        - start: App.Shop.ServeAsync
      App.Shop.ServeAsync:
        async: state-machine
        do:
          - await: App.Shop.LoadAsync
      App.Shop.LoadAsync:
        async: state-machine
        returns: pooled-value-task
        do:
          - await: App.Shop.QueryAsync
      App.Shop.QueryAsync:
        async: state-machine
        do:
          - await: App.Shop.ReadAsync
          - work: 3ms
      App.Shop.ReadAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {async: [App.Shop.LoadAsync, App.Shop.QueryAsync, App.Shop.ReadAsync], whole: true, samples: 2}
  - {async: [App.Shop.LoadAsync, App.Shop.QueryAsync], whole: true, samples: 3}
  - {async: [App.Shop.ServeAsync, App.Shop.LoadAsync, App.Shop.QueryAsync], in: truth, samples: 3}
