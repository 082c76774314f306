version: 1
about: Each of 20 requests takes a branch drawn from the seed, and every branch costs the same.
tags: [sample, draws]
seed: 11

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 20
          do:
            - choose:
                - {weight: 3, do: [{call: App.Api.Get}]}
                - {weight: 1, do: [{call: App.Api.Put}]}
        - work: 1ms
      App.Api.Get: [{call: App.Store.Find}]
      App.Api.Put: [{call: App.Store.Find}]
      App.Store.Find: [{work: 1ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Store.Find], samples: 20}
  - samples: 21
