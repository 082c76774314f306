version: 1
about: Three one-byte bodies lie side by side, so an address that is off by one names a neighbour.
tags: [code, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Row.Left
        - call: App.Row.Middle
        - call: App.Row.Right
        - work: 1ms
      App.Row.Left: {address: 0x7F0020000000, size: 1, do: [{work: 1ms}]}
      App.Row.Middle: {address: 0x7F0020000001, size: 1, do: [{work: 2ms}]}
      App.Row.Right: {address: 0x7F0020000002, size: 1, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Row.Left], samples: 1}
  - {stack: [App.Program.Main, App.Row.Middle], samples: 2}
  - {stack: [App.Program.Main, App.Row.Right], samples: 3}
  - unknown: 0
