version: 1
about: A thread ends and the next one gets its id. No event is lost, and their stacks stay apart.
tags: [sample, threads]

modules:
  App:
    methods:
      App.Job.Import: [{work: 3ms}]
      App.Job.Export: [{work: 4ms}]

threads:
  - {run: App.Job.Import, id: 700}
  - {run: App.Job.Export, id: 700, start: 3ms}

expect:
  - {stack: [App.Job.Import], whole: true, thread: 700, samples: 3}
  - {stack: [App.Job.Export], whole: true, thread: 700, samples: 4}
  - samples: 7
  - lost: 0
