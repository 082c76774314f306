version: 1
about: A dynamic method loaded before the session is named only by its own unload event.
tags: [loss, attach, dynamic, reuse]
trace:
  start: 1ms

modules:
  App:
    methods:
      App.Program.Main:
        - call: First # 0 to 3 ms, of which 2 are seen
        - unload: First
        - call: Second
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 3ms}]}
      Second: {dynamic: true, size: 64, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, First], samples: 2}
  - {stack: [App.Program.Main, Second], samples: 3}
  - unknown: 0
