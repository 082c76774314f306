version: 1
about: An exception unwinds two frames. The handler's samples have none of them.
tags: [sample, exceptions]

modules:
  App:
    methods:
      App.Program.Main:
        - try:
            - call: App.Config.Load
            - work: 9ms # never reached
          catch:
            - call: App.Log.Write
        - work: 1ms
      App.Config.Load:
        - call: App.Config.Parse
        - work: 9ms # never reached
      App.Config.Parse:
        - work: 2ms
        - throw: System.FormatException
      App.Log.Write:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Config.Load, App.Config.Parse], whole: true, samples: 2}
  - {stack: [App.Program.Main, App.Log.Write], whole: true, samples: 3}
  - samples: 6
