version: 1
about: >-
  The one limit of the merge: a dynamic method whose callee has no frame pointer is in neither
  walk.
tags: [mixed, walks, dynamic, frame-pointer]
level: may
reason: >-
  EventPipe does see the dynamic method, so a consumer of the trace alone keeps it.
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
        frame-pointer: false
        do:
          - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, lambda_method2]
    whole: true
    samples: 1
  - stack: [App.Program.Main, App.Program.Leaf]
    whole: true
    samples: 2
  - stack: [App.Program.Main, lambda_method2, App.Program.Leaf]
    whole: true
    in: truth
    samples: 2
