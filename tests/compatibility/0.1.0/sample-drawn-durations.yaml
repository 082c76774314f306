version: 1
about: Drawn delays shift the work against the sampler. Whole intervals give the same counts anyway.
tags: [sample, draws]
seed: 5

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Server.Start
        - repeat: 4
          do:
            - block: {exponential: 700us}
            - call: App.Server.Serve
        - work: 1ms
      App.Server.Start:
        - work: {uniform: [600us, 1400us]} # always past the sample at 0.5 ms, never that at 1.5
      App.Server.Serve:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Server.Start], samples: 1}
  - {stack: [App.Program.Main, App.Server.Serve], samples: 8}
  - {stack: [App.Program.Main], state: managed, samples: 1}
