version: 1
about: Named threads end, and their id returns under a new name and thread index. Nothing is lost.
tags: [nettrace-6, threads]
trace:
  format: nettrace-6

modules:
  App:
    methods:
      App.Shop.Import:
        - work: 2ms
      App.Shop.Export:
        - work: 3ms
      App.Shop.Watch:
        - block: 6ms

threads:
  - {run: App.Shop.Import, id: 700, name: importer}
  - {run: App.Shop.Export, id: 700, name: "exportér 2", start: 2ms}
  - {run: App.Shop.Import, id: 700, start: 5ms}
  - {run: App.Shop.Watch, name: watcher}

expect:
  - {stack: [App.Shop.Import], thread: 700, whole: true, samples: 4}
  - {stack: [App.Shop.Export], thread: 700, whole: true, samples: 3}
  - {stack: [App.Shop.Watch], thread: watcher, state: external, samples: 6}
  - lost: 0
