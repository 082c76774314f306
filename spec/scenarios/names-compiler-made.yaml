version: 1
about: Top-level statements with no namespace, a constructor, and a lambda in a nested type.
tags: [names, known-fault]

modules:
  App:
    methods:
      Program.<Main>$:
        - call: App.Widget..ctor
        - call: Program+<>c.<Main>b__0_0
        - work: 1ms
      App.Widget..ctor: [{work: 2ms}]
      Program+<>c.<Main>b__0_0: [{work: 3ms}]

threads:
  - run: Program.<Main>$

expect:
  - {stack: [Program.<Main>$, App.Widget..ctor], whole: true, samples: 2}
  - {stack: [Program.<Main>$, Program+<>c.<Main>b__0_0], whole: true, samples: 3}
