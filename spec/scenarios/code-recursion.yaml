version: 1
about: A method that is on the stack four times appears four times.
tags: [code, basic]

modules:
  App:
    methods:
      App.Program.Main:
        - {call: App.Tree.Visit, depth: 4}
        - call: App.Tree.Visit
        - work: 1ms
      App.Tree.Visit:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Tree.Visit, App.Tree.Visit, App.Tree.Visit, App.Tree.Visit]
    samples: 2
  - {stack: [App.Program.Main, App.Tree.Visit], samples: 2}
  - samples: 5
