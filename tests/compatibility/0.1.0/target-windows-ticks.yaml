version: 1
about: Windows counts 100 ns ticks. An address changes hands within the tick before a sample.
tags: [target, windows, dynamic, reuse]
target: win-x64

modules:
  App:
    methods:
      App.Program.Main:
        - call: First # until 40 ns before the sample at 2.5 ms
        - unload: First
        - call: Second
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 2499960ns}]}
      Second: {dynamic: true, size: 64, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, First], samples: 2}
  - {stack: [App.Program.Main, Second], samples: 3}
  - samples: 6
