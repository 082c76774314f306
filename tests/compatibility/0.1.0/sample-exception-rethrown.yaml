version: 1
about: A handler inside a loop throws again, which leaves the loop for an outer handler.
tags: [sample, exceptions]

modules:
  App:
    methods:
      App.Program.Main:
        - try: [{call: App.Client.Retry}]
          catch: [{work: 4ms}]
      App.Client.Retry:
        - repeat: 5
          do:
            - try: [{call: App.Client.Send}]
              catch:
                - work: 3ms
                - throw: System.InvalidOperationException
      App.Client.Send:
        - work: 2ms
        - throw: System.TimeoutException

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Client.Retry, App.Client.Send], samples: 2}
  - {stack: [App.Program.Main, App.Client.Retry], samples: 3}
  - {stack: [App.Program.Main], samples: 4}
