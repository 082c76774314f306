version: 1
about: Threads that only run, only wait, and begin with either. Each appears, with all its time.
tags: [sample, threads, known-fault]

modules:
  App:
    methods:
      App.Threads.Spin: [{work: 3ms}]
      App.Threads.Sleep: [{block: 4ms}]
      App.Threads.SpinFirst: [{work: 2ms}, {block: 3ms}]
      App.Threads.SleepFirst: [{block: 2ms}, {work: 4ms}]

threads:
  - run: App.Threads.Spin
  - run: App.Threads.Sleep
  - run: App.Threads.SpinFirst
  - run: App.Threads.SleepFirst

expect:
  - {stack: [App.Threads.Spin], state: managed, samples: 3}
  - {stack: [App.Threads.Sleep], state: external, samples: 4}
  - {stack: [App.Threads.SpinFirst], state: managed, samples: 2}
  - {stack: [App.Threads.SpinFirst], state: external, samples: 3}
  - {stack: [App.Threads.SleepFirst], state: external, samples: 2}
  - {stack: [App.Threads.SleepFirst], state: managed, samples: 4}
  - samples: 18
