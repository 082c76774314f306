version: 1
about: >-
  A chain of frame pointers skips the caller of a managed method that has none. The snapshot has
  that caller, and the merge keeps it.
tags: [mixed, walks, frame-pointer]
trace:
  side-files: [walks]
  native-walker: frame-pointer

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Math.Sum
      App.Math.Sum:
        - call: App.Math.Add
      App.Math.Add:
        tier: tier1
        frame-pointer: false
        do:
          - work: 3ms

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Math.Sum, App.Math.Add]
    whole: true
    samples: 3
