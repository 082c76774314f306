version: 1
about: A second plug-in takes the first one's addresses, and only a module unload marks the change.
tags: [code, collectible, reuse]

modules:
  Host:
    methods:
      Host.Program.Main:
        - call: Old.Entry.Run
        - unload: Old
        - call: New.Entry.Run
        - work: 1ms
  Old:
    collectible: true
    methods:
      Old.Entry.Run: {size: 64, do: [{work: 2ms}]}
  New:
    collectible: true
    methods:
      New.Entry.Run: {size: 64, do: [{work: 3ms}]}

threads:
  - run: Host.Program.Main

expect:
  - {stack: [Host.Program.Main, Old.Entry.Run], samples: 2}
  - {stack: [Host.Program.Main, New.Entry.Run], samples: 3}
  - unknown: 0
