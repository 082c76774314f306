version: 1
about: A collectible module goes without any method unloads, and the rundown no longer lists it.
tags: [code, collectible]

modules:
  Host:
    methods:
      Host.Program.Main:
        - call: Plugin.Entry.Run
        - unload: Plugin
        - work: 2ms
  Plugin:
    collectible: true
    methods:
      Plugin.Entry.Run:
        - work: 3ms

threads:
  - run: Host.Program.Main

expect:
  - {stack: [Host.Program.Main, Plugin.Entry.Run], samples: 3}
  - {stack: [Host.Program.Main], samples: 2}
  - unknown: 0
