version: 1
about: Most samples of a hot loop land in the runtime's GC poll. The raw view keeps that leaf.
tags: [sample, known-fault]
level: may
reason: A tool may credit the poll to its caller, which is where the time really went.

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Hash.Mix
        - work: 1ms
      App.Hash.Mix:
        - repeat: 2
          do:
            - work: 1ms
            - call: System.Threading.Thread.<PollGC>g__PollGCWorker|67_0
  System.Private.CoreLib:
    code: r2r
    methods:
      System.Threading.Thread.<PollGC>g__PollGCWorker|67_0:
        - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Hash.Mix, System.Threading.Thread.<PollGC>g__PollGCWorker|67_0], samples: 6}
  - {stack: [App.Hash.Mix], samples: 8} # the runtime's frames are skipped unless named
