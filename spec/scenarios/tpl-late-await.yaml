version: 1
about: A caller awaits a task only after its method has resumed. The edge exists from then on.
tags: [async, tpl]
level: may
reason: A tool may apply the edge to earlier samples too.

modules:
  App:
    methods:
      App.Program.Main:
        - start: App.Shop.ServeAsync
      App.Shop.ServeAsync:
        async: state-machine
        do:
          - await: App.Shop.QueryAsync
            meanwhile: [{work: 3ms}]
          - work: 1ms # 6 to 7 ms
      App.Shop.QueryAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 5ms # 1 to 6 ms, awaited from 3 ms

threads:
  - run: App.Program.Main

expect:
  - {async: [App.Program.Main, App.Shop.ServeAsync], whole: true, samples: 3}
  - {async: [App.Shop.QueryAsync], whole: true, samples: 2}
  - {async: [App.Shop.ServeAsync, App.Shop.QueryAsync], whole: true, samples: 3}
  - {async: [App.Shop.ServeAsync, App.Shop.QueryAsync], in: truth, samples: 3}
  - {async: [App.Shop.ServeAsync], whole: true, samples: 1}
