version: 1
about: Four-byte addresses in a stack of odd length, and module paths with backslashes.
tags: [target, windows, 32-bit, r2r]
target: win-x86

modules:
  App:
    methods:
      App.Program.Main:
        - call: Text.Parser.Parse
        - work: 1ms
  Text:
    code: r2r
    methods:
      Text.Parser.Parse:
        - work: 2ms
        - call: Text.Parser.Next
      Text.Parser.Next:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, Text.Parser.Parse], whole: true, samples: 2}
  - {stack: [App.Program.Main, Text.Parser.Parse, Text.Parser.Next], whole: true, samples: 3}
