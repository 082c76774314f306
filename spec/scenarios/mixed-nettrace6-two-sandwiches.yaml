version: 1
about: >-
  NetTrace 6 holds every native frame of two sandwiches and a native leaf, with its name.
tags: [mixed, nettrace-6]
trace:
  format: nettrace-6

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
  - stack: [App.Program.Main, sort, partition, App.Program.Compare]
    whole: true
    samples: 1
  - stack: [App.Program.Main, sort, partition, App.Program.Compare, parse, scan, App.Program.OnToken]
    whole: true
    samples: 2
  - stack: [App.Program.Main, sort, partition, App.Program.Compare, parse, scan, App.Program.OnToken, hash]
    whole: true
    samples: 4
  - unknown: 0
