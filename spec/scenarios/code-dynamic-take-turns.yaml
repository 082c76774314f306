version: 1
about: Two dynamic methods take turns at one address, three times over, and both end unloaded.
tags: [code, dynamic, reuse]

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 3
          do:
            - call: Read
            - unload: Read
            - call: Write
            - unload: Write
        - work: 1ms
      Read: {dynamic: true, size: 64, do: [{work: 1ms}]}
      Write: {dynamic: true, size: 64, do: [{work: 2ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, Read], samples: 3}
  - {stack: [App.Program.Main, Write], samples: 6}
  - unknown: 0
