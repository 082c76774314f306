version: 1
about: A dynamic method is freed and another takes its address. Only the second is in the rundown.
tags: [code, dynamic, reuse, known-fault]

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
  - unknown: 0
