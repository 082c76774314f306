version: 1
about: >-
  Recursion gives several frames one ip, on both sides of a boundary. Only their own sp, copied
  during the snapshot callback, tells them apart.
tags: [mixed, walks]
level: may
reason: >-
  Only a consumer that merges the walks file can see these frames; the trace alone lacks them.
trace:
  side-files: [walks]

modules:
  App:
    methods:
      App.Program.Main:
        - call: App.Tree.Visit
          depth: 3
      App.Tree.Visit:
        - call: descend
          depth: 3
      App.Tree.Leaf:
        - work: 2ms
  libtree.so:
    code: native
    methods:
      descend:
        - call: App.Tree.Leaf

threads:
  - run: App.Program.Main

expect:
  - stack: [App.Program.Main, App.Tree.Visit, App.Tree.Visit, App.Tree.Visit,
            descend, descend, descend, App.Tree.Leaf]
    whole: true
    samples: 2
