version: 1
about: A method that always runs between two samples is in none, though it takes 40% of the time.
tags: [sample, boundaries]

modules:
  App:
    methods:
      App.Program.Main:
        - repeat: 5
          do:
            - call: App.Loop.Seen # the first 0.6 of each millisecond
            - call: App.Loop.Missed
      App.Loop.Seen: [{work: 600us}]
      App.Loop.Missed: [{work: 400us}]

threads:
  - run: App.Program.Main

expect:
  - {stack: [App.Program.Main, App.Loop.Seen], samples: 5}
  - {stack: [App.Loop.Missed], samples: 0}
