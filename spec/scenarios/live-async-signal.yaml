version: 1
about: >-
  A consumer awaits a signal that the main thread gives, and so runs on that thread. Then two calls
  are awaited together, and one of them fails.
tags: [live, async]
modules:
  Shop:
    methods:
      Shop.Program.Main:
        - start: Shop.Queue.ConsumeAsync
        - work: 2ms
        - signal: filled
        - wait: Shop.Api.GatherAsync
      Shop.Queue.ConsumeAsync:
        async: state-machine
        do:
          - await: {signal: filled}
          - work: 3ms
      Shop.Api.GatherAsync:
        async: state-machine
        do:
          - try:
              - await: {all: [Shop.Api.PricesAsync, Shop.Api.StockAsync]}
            catch:
              - call: Shop.Log.Write
      Shop.Api.PricesAsync:
        async: state-machine
        do:
          - await: yield
          - work: 2ms
          - throw: System.TimeoutException
      Shop.Api.StockAsync:
        async: state-machine
        returns: value-task
        do:
          - await: {delay: 4ms}
          - work: 2ms
      Shop.Log.Write:
        - work: 3ms
threads:
  - run: Shop.Program.Main
expect:
  - {stack: [Shop.Program.Main], samples: 11} # 2 ms of work, and a wait of 4 + 2 + 3 ms
  - {stack: [Shop.Program.Main, Shop.Queue.ConsumeAsync], samples: 3}
  - {stack: [Shop.Api.PricesAsync], samples: 2}
  - {stack: [Shop.Api.StockAsync], samples: 2}
  - {async: [Shop.Api.GatherAsync, Shop.Log.Write], samples: 3}
