version: 1
about: >-
  A DynamicMethod is in no snapshot, as a leaf or in the middle. The native walk supplies it,
  and it has a name.
tags: [mixed, walks, dynamic, known-fault]
trace:
  side-files: [walks]

modules:
  App:
    methods:
      App.Program.Main:
        - call: lambda_method2
      lambda_method2:
        dynamic: true
        do:
          - work: 1ms
          - call: App.Program.Leaf
      App.Program.Leaf:
        - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, lambda_method2]
    whole: true
    samples: 1
  - stack: [App.Program.Main, lambda_method2, App.Program.Leaf]
    whole: true
    samples: 2
  - unknown: 0
