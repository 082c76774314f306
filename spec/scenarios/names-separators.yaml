version: 1
about: A name holds a semicolon, and another ends in a space and a number. Neither is split.
tags: [names, dynamic, known-fault]
level: may
reason: Folded stacks have no agreed escape for a semicolon, so a tool may replace it.

modules:
  App:
    methods:
      App.Program.Main:
        - call: Semicolon
        - call: Number
        - work: 1ms
      Semicolon: {dynamic: true, name: "begin;commit", do: [{work: 2ms}]}
      Number: {dynamic: true, name: "rule 42", do: [{work: 3ms}]}

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, Semicolon], whole: true, samples: 2}
  - {stack: [App.Program.Main, Number], whole: true, samples: 3}
