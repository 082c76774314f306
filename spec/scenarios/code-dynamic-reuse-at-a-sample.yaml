version: 1
about: An address changes hands at the very instant of a sample, which belongs to the new owner.
tags: [code, dynamic, reuse, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - call: First # 0 to 2.5 ms: the samples at 0.5 and 1.5
        - unload: First
        - call: Second # 2.5 to 5.5 ms: those at 2.5, 3.5 and 4.5
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 2500us}]}
      Second: {dynamic: true, size: 64, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, First], samples: 2}
  - {stack: [App.Program.Main, Second], samples: 3}
  - samples: 6
