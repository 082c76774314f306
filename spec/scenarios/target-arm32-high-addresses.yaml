version: 1
about: On 32-bit Arm, code lies on both sides of 2^31. The high half is not the kernel's.
tags: [target, 32-bit, known-fault]
target: linux-arm

modules:
  App:
    methods:
      App.Program.Main:
        address: 0x7FFE0000
        do:
          - call: App.Memory.Low
          - call: App.Memory.High
          - work: 1ms
      App.Memory.Low: {address: 0x7FFF0000, do: [{work: 2ms}]}
      App.Memory.High: {address: 0xE0000000, do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Memory.Low], samples: 2}
  - {stack: [App.Program.Main, App.Memory.High], samples: 3}
  - unknown: 0
