version: 1
about: Siblings alternate every 2 us under recursion. An evented export must still nest strictly.
tags: [sample, known-fault]
trace:
  interval: 2us

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 3
          do:
            - {call: App.Tree.Visit, depth: 2}
            - call: App.Tree.Visit
        - work: 2us
      App.Tree.Visit:
        - call: App.Tree.Left
        - call: App.Tree.Right
      App.Tree.Left: [{work: 2us}]
      App.Tree.Right: [{work: 2us}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Tree.Visit, App.Tree.Visit, App.Tree.Left], samples: 3}
  - {stack: [App.Tree.Visit, App.Tree.Visit, App.Tree.Right], samples: 3}
  - {stack: [App.Program.Main, App.Tree.Visit, App.Tree.Left], samples: 3}
  - {stack: [App.Program.Main, App.Tree.Visit, App.Tree.Right], samples: 3}
  - samples: 13
