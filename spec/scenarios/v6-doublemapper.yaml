version: 1
about: >-
  A whole-machine recorder lists compiled code as symbols of the mapping memfd:doublemapper, spelt as in
  a perf map. The frame belongs to the module that the symbol names, not to the mapping.
tags: [nettrace-6, names, known-fault]
level: may
reason: Tools spell a method that is known only by such a symbol in different ways.
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Program.Main:
        - call: compiled
      App.Cart.Total: [] # what the symbol names
  "memfd:doublemapper (deleted)":
    code: native
    methods:
      compiled:
        name: "void [App] App.Cart::Total()[OptimizedTier1]"
        do:
          - work: 2ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Cart.Total], whole: true, samples: 2}
  - unknown: 0
