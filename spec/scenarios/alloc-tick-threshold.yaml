version: 1
about: Exactly 102400 bytes give no tick. The small object that comes next is charged with them all.
tags: [alloc, ticks, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Shop.Fill
        - call: App.Shop.Finish
      App.Shop.Fill:
        - alloc: {type: "System.Byte[]", size: 1024, count: 100}
      App.Shop.Finish:
        - alloc: {type: System.Object, size: 24}

threads:
  - run: App.Program.Main

expect:
  - {allocations: [App.Shop.Fill], events: 0}
  - {allocations: [App.Shop.Finish], type: System.Object, events: 1, bytes: 102424}
  - {allocations: [App.Shop.Finish], in: truth, events: 1, bytes: 24}
