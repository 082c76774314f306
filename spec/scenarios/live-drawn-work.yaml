version: 1
about: Branches and durations are drawn, in managed code and in C, from one stream.
tags: [live, mixed]
seed: 11
trace:
  interval: 100us
modules:
  Shop:
    methods:
      Shop.Program.Main:
        - repeat: 6
          do:
            - choose:
                - {weight: 2, do: [{call: Shop.Cart.Total}]}
                - {weight: 1, do: [{call: deflate}]}
        - call: Shop.Log.Flush
      Shop.Cart.Total:
        - work: {uniform: [500us, 1500us]}
      Shop.Log.Flush:
        - block: 3ms
  libz.so:
    code: native
    methods:
      deflate:
        - work: {exponential: 1ms}
threads:
  - run: Shop.Program.Main
expect:
  - {stack: [Shop.Program.Main, Shop.Log.Flush], state: external, samples: 30}
  - {unknown: 0}
