version: 1
about: With only a rundown, samples of a freed dynamic method take the name of its successor.
tags: [loss, rundown, dynamic, reuse]
level: may
reason: The trace cannot show that the address changed hands. A tool may distrust the name.
trace:
  loads: false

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
  - {stack: [First], samples: 2, in: truth}
  - {stack: [First], samples: 0}
  - {stack: [App.Program.Main, Second], samples: 5}
  - diagnostic: code-unvouched
