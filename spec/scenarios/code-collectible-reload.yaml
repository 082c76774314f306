version: 1
about: A plug-in is unloaded and loaded again. Both of its lives count under the same names.
tags: [code, collectible]

modules:
  Host:
    methods:
      Host.Program.Main:
        - repeat: 2
          do:
            - call: Plugin.Entry.Run
            - unload: Plugin
        - work: 1ms
  Plugin:
    collectible: true
    methods:
      Plugin.Entry.Run:
        - work: 1ms
        - call: Plugin.Entry.Step
      Plugin.Entry.Step:
        - work: 2ms

threads:
  - run: Host.Program.Main

expect:
  - {stack: [Host.Program.Main, Plugin.Entry.Run], samples: 2}
  - {stack: [Host.Program.Main, Plugin.Entry.Run, Plugin.Entry.Step], samples: 4}
  - unknown: 0
