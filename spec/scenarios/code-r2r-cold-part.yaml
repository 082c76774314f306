version: 1
about: A ReadyToRun method has a hot and a cold part, far apart. Both take its name.
tags: [code, r2r]

modules:
  Text:
    code: r2r
    methods:
      Text.Program.Main:
        - call: Text.Parser.Parse
        - work: 1ms
      Text.Parser.Parse:
        - work: 3ms
        - {work: 2ms, cold: true}

threads:
  - run: Text.Program.Main

expect:
  - {stack: [Text.Program.Main, Text.Parser.Parse], samples: 5}
  - unknown: 0
