version: 1
about: Two small dynamic methods share the range that one large one has left.
tags: [code, dynamic, reuse, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - call: Large
        - unload: Large
        - call: Low
        - call: High
        - work: 1ms
      Large: {dynamic: true, size: 256, do: [{work: 2ms}]}
      Low: {dynamic: true, size: 128, do: [{work: 3ms}]}
      High: {dynamic: true, size: 128, do: [{work: 4ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, Large], samples: 2}
  - {stack: [App.Program.Main, Low], samples: 3}
  - {stack: [App.Program.Main, High], samples: 4}
  - unknown: 0
