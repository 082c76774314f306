version: 1
about: A request awaits a query, which awaits a read. Each works after it is resumed.
tags: [live, async]
modules:
  Shop:
    methods:
      Shop.Program.Main:
        - wait: Shop.Api.HandleAsync
      Shop.Api.HandleAsync:
        async: state-machine
        do:
          - await: Shop.Db.QueryAsync
          - work: 2ms
      Shop.Db.QueryAsync:
        async: state-machine
        do:
          - await: Shop.Net.ReadAsync
          - call: Shop.Db.Parse
      Shop.Db.Parse:
        - work: 3ms
      Shop.Net.ReadAsync:
        async: state-machine
        do:
          - await: {delay: 1ms}
          - work: 4ms
threads:
  - run: Shop.Program.Main
expect:
  - {stack: [Shop.Program.Main], samples: 10} # it waits for 1 + 4 + 3 + 2 ms
  - {async: [Shop.Api.HandleAsync, Shop.Db.QueryAsync, Shop.Net.ReadAsync], samples: 4}
  - {async: [Shop.Api.HandleAsync, Shop.Db.QueryAsync, Shop.Db.Parse], samples: 3}
  - {async: [Shop.Api.HandleAsync], samples: 2}
