version: 1
about: Two processes have different methods, managed and native, at the same addresses.
tags: [nettrace-6, processes, mixed]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Shop.Import:
        address: 0x7F0020000000
        do:
          - work: 1ms
          - call: inflate
      App.Shop.Export:
        address: 0x7F0020000000
        do:
          - work: 3ms
          - call: encrypt
  libz.so:
    code: native
    methods:
      inflate:
        - work: 2ms
  libcrypto.so:
    code: native
    methods:
      encrypt:
        - work: 4ms

threads:
  - {run: App.Shop.Import, process: 4000}
  - {run: App.Shop.Export, process: 5000}

expect:
  - {stack: [App.Shop.Import], process: 4000, whole: true, samples: 1}
  - {stack: [App.Shop.Import, inflate], process: 4000, whole: true, samples: 2}
  - {stack: [App.Shop.Export], process: 5000, whole: true, samples: 3}
  - {stack: [App.Shop.Export, encrypt], process: 5000, whole: true, samples: 4}
  - samples: 10
