version: 1
about: >-
  Two native runs inside one stack leave two unknown frames, each in its place. The native leaf
  leaves none.
tags: [mixed, eventpipe]

modules:
  App:
    methods:
      App.Program.Main:
        - call: sort
      App.Program.Compare:
        - work: 1ms
        - call: parse
      App.Program.OnToken:
        - work: 2ms
        - call: hash
  libsort.so:
    code: native
    methods:
      sort:
        - call: partition
      partition:
        - call: App.Program.Compare
  libparse.so:
    code: native
    methods:
      parse:
        - call: scan
      scan:
        - call: App.Program.OnToken
      hash:
        - work: 4ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, "?", App.Program.Compare]
    whole: true
    samples: 1
  - stack: [App.Program.Main, "?", App.Program.Compare, "?", App.Program.OnToken]
    whole: true
    state: managed
    samples: 2
  - stack: [App.Program.Main, "?", App.Program.Compare, "?", App.Program.OnToken]
    whole: true
    state: external
    samples: 4
  - unknown: 13
