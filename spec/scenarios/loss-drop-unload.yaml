version: 1
about: An unload event is lost. The next load over the same address still ends the old body.
tags: [loss, drop, dynamic, reuse]
trace:
  drop:
    - {from: 2ms, to: 3ms, events: [loads]}

modules:
  App:
    methods:
      App.Program.Main:
        - call: First
        - unload: First # at 2 ms
        - work: 2ms
        - call: Second # at 4 ms
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 2ms}]}
      Second: {dynamic: true, size: 64, do: [{work: 4ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, First], samples: 2}
  - {stack: [App.Program.Main, Second], samples: 4}
  - lost: 1
