version: 1
about: Two of five ticks are lost. Their bytes are not passed on to the next one.
tags: [alloc, ticks, drop]
trace:
  drop:
    - {from: 1ms, to: 3ms, events: [allocations]}

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 5
          do: [{alloc: {type: "System.Byte[]", size: 200000}}, {work: 1ms}]

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Program.Main], events: 3, bytes: 600000} # at 0, 3 and 4 ms
  - {allocations: [App.Program.Main], in: truth, bytes: 1000000}
  - lost: 2
  - samples: 5
