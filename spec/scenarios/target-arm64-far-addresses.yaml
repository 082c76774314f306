version: 1
about: Two bodies have addresses that differ only above bit 31, and both stay in use.
tags: [target, boundaries]
target: linux-arm64

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Memory.Near
        - call: App.Memory.Far
        - call: App.Memory.Near
        - work: 1ms
      App.Memory.Near: {address: 0x000140000000, size: 64, do: [{work: 2ms}]}
      App.Memory.Far: {address: 0xFFFE40000000, size: 64, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Memory.Near], samples: 4}
  - {stack: [App.Program.Main, App.Memory.Far], samples: 3}
