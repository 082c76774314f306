version: 1
about: The last owner of a reused address has only a load event, which must win over the first's.
tags: [loss, rundown, dynamic, reuse]
trace:
  rundown: false

modules:
  App:
    methods:
      App.Program.Main:
        - call: First
        - unload: First
        - call: Second
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 2ms}]}
      Second: {dynamic: true, size: 64, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, First], samples: 2}
  - {stack: [App.Program.Main, Second], samples: 3}
