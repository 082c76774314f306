version: 1
about: >-
  The process dies in a continuation. The task events are there, but the frames that mark a
  resumption are precompiled, and only the rundown would have named them.
tags: [async, tpl, kill]
level: may
reason: The file is cut short, and how much of its end to trust is a tool's own choice.
trace:
  kill: 4ms

modules:
  App:
    methods:
      App.Program.Main:
        - start: App.Shop.ServeAsync
      App.Shop.ServeAsync:
        async: state-machine
        do:
          - await: App.Shop.QueryAsync
      App.Shop.QueryAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 9ms

threads:
  - run: App.Program.Main

expect:
  - {async: ["?", App.Shop.QueryAsync], samples: 3}
  - {async: [App.Shop.ServeAsync, App.Shop.QueryAsync], in: truth, samples: 3}
  - diagnostic: async-identity-unresolved
  - truncated: true
