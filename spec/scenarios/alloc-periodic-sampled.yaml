version: 1
about: Two types alternate, and each pair is just over a tick's worth. Random sampling finds both.
tags: [alloc, sampled, known-fault]
level: may
reason: There is more than one unbiased estimate of the bytes behind an event.
trace:
  allocations: sampled

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 400
          do: [{call: App.Shop.Round}]
      App.Shop.Round:
        - alloc: {type: App.Hidden, size: 51200}
        - alloc: {type: App.Blamed, size: 51208}

threads:
  - run: App.Program.Main

expect:
  # An object is sampled with chance 1 - e^-0.5 = 0.393. Of 400 that is 157, with a standard
  # deviation of 9.8, so three of those are 19%.
  - {allocations: [], type: App.Hidden, bytes: 20480000, within: 19%}
  - {allocations: [], type: App.Blamed, bytes: 20483200, within: 19%}
  - {allocations: [], type: App.Hidden, in: truth, bytes: 20480000}
