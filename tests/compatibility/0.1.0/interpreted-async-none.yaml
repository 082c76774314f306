version: 1
about: Interpreted code, recorded with no allocations and with async set to none.
runtime: coreclr-11
trace: {allocations: none, async: none}

modules:
  App:
    code: interpreted
    methods:
      App.Program.Main: [work: 2ms, alloc: {type: App.Big, size: 200000}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main], samples: 2}
  - {allocations: [], events: 0}
