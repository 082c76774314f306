version: 1
about: The session starts in a warm process. Earlier events are absent, and the rundown names all.
tags: [loss, attach, rundown, known-fault]
trace:
  start: 4ms

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Server.Warm # 0 to 3 ms
        - call: App.Server.Serve # 3 to 8 ms, of which 4 are seen
        - work: 1ms
      App.Server.Warm:
        - work: 3ms
      App.Server.Serve:
        - work: 5ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Server.Warm], samples: 0}
  - {stack: [App.Program.Main, App.Server.Serve], samples: 4}
  - samples: 5
  - unknown: 0
  - lost: 0
