version: 1
about: Two modules, with dots in their names, each have a method of the same full name.
tags: [names]

modules:
  My.App:
    methods:
      App.Program.Main:
        - call: My.App!Shared.Guard.Check
        - call: My.App.Data!Shared.Guard.Check
        - work: 1ms
      Shared.Guard.Check: [{work: 2ms}]
  My.App.Data:
    methods:
      Shared.Guard.Check: [{work: 3ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [My.App!Shared.Guard.Check], samples: 2}
  - {stack: [My.App.Data!Shared.Guard.Check], samples: 3}
