version: 1
about: Six threads share one stack, and each round of the sampler takes them all.
tags: [sample, threads]

modules:
  App:
    methods:
      App.Worker.Run: [{call: App.Hash.Mix}]
      App.Hash.Mix: [{work: 3ms}]

threads:
  - {run: App.Worker.Run, name: worker, id: 801, count: 6}

expect:
  - {stack: [App.Worker.Run, App.Hash.Mix], samples: 18}
  - {stack: [App.Hash.Mix], thread: 801, samples: 3}
  - {stack: [App.Hash.Mix], thread: 806, samples: 3}
