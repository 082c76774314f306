version: 1
about: A dynamic method in the middle of a stack is a named frame like any other.
tags: [code, dynamic, known-fault]

modules:
  App:
    methods:
      App.Program.Main:
        - call: lambda_method2
        - work: 1ms
      lambda_method2:
        dynamic: true
        do:
          - work: 2ms
          - call: App.Order.GetTotal
      App.Order.GetTotal:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, lambda_method2], whole: true, samples: 2}
  - {stack: [App.Program.Main, lambda_method2, App.Order.GetTotal], whole: true, samples: 3}
