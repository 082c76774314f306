version: 1
about: Three methods differ only in their parameters.
tags: [names]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Log.Write
        - call: App.Log.Write(int32)
        - call: "App.Log.Write(class System.String,bool)"
        - work: 1ms
      App.Log.Write: [{work: 2ms}]
      App.Log.Write(int32): [{work: 3ms}]
      "App.Log.Write(class System.String,bool)": [{work: 4ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Log.Write], samples: 2}
  - {stack: [App.Log.Write(int32)], samples: 3}
  - {stack: ["App.Log.Write(class System.String,bool)"], samples: 4}
