version: 1
about: An entry-point event gives a ReadyToRun method's start, and the rundown later its size.
tags: [code, r2r, known-fault]
trace:
  entry-points: true

modules:
  Text:
    code: r2r
    methods:
      Text.Program.Main:
        - call: Text.Parser.Parse
        - work: 1ms
      Text.Parser.Parse:
        - work: 3ms

threads:
  - run: Text.Program.Main

expect:
  - {stack: [Text.Program.Main, Text.Parser.Parse], whole: true, samples: 3}
  - unknown: 0
