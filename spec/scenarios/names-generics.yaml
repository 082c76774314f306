version: 1
about: Instantiations of one generic type, one of them over a struct that has no namespace.
tags: [names, known-fault]

modules:
  App:
    methods:
      App.Program.Main:
        - call: "App.Box`1[System.Int32].Put(!0)"
        - call: "App.Box`1[System.__Canon].Put(!0)"
        - call: "App.Box`1[Point].Put(!0)"
        - work: 1ms
      "App.Box`1[System.Int32].Put(!0)": [{work: 2ms}]
      "App.Box`1[System.__Canon].Put(!0)": [{work: 3ms}]
      "App.Box`1[Point].Put(!0)": [{work: 4ms}]

threads:
  - run: App.Program.Main

expect:
  - {stack: ["App.Box`1[System.Int32].Put(!0)"], samples: 2}
  - {stack: ["App.Box`1[System.__Canon].Put(!0)"], samples: 3}
  - {stack: ["App.Box`1[Point].Put(!0)"], samples: 4}
