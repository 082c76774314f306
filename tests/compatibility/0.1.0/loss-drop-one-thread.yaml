version: 1
about: One thread loses three samples, and the other none.
tags: [loss, drop, threads]
level: may
reason: A tool may spread the time of lost samples over their neighbours, or leave it out.
trace:
  drop:
    - {from: 1ms, to: 4ms, thread: 502, events: [samples]}

modules:
  App:
    methods:
      App.Worker.Run:
        - work: 6ms

threads:
  - {run: App.Worker.Run, id: 501}
  - {run: App.Worker.Run, id: 502}

expect:
  - {stack: [App.Worker.Run], thread: 501, samples: 6}
  - {stack: [App.Worker.Run], thread: 502, samples: 3}
  - lost: 3
