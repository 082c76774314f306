version: 1
about: Two threads use one address in turn, and the file is not in time order. Time decides.
tags: [loss, order, threads, dynamic, reuse]
trace:
  order: buffered

modules:
  App:
    methods:
      App.Late.Run:
        - block: 3ms
        - call: Second # 3 to 7 ms
        - work: 1ms
      App.Early.Run:
        - call: First # 0 to 2 ms
        - unload: First
        - work: 1ms
      First: {dynamic: true, size: 64, do: [{work: 2ms}]}
      Second: {dynamic: true, size: 64, do: [{work: 4ms}]}

threads:
  - run: App.Late.Run
  - run: App.Early.Run

expect:
  - {stack: [App.Early.Run, First], samples: 2}
  - {stack: [App.Late.Run, Second], samples: 4}
  - unknown: 0
