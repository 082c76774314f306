version: 1
about: A ReadyToRun method is compiled again at tier 1. Both bodies are the same method.
tags: [code, r2r, tiers]

modules:
  Text:
    code: r2r
    methods:
      Text.Program.Main:
        - call: Text.Parser.Parse
        - {promote: Text.Parser.Parse, to: tier1}
        - call: Text.Parser.Parse
        - work: 1ms
      Text.Parser.Parse:
        - work: 3ms

threads:
  - run: Text.Program.Main

expect:
  - {stack: [Text.Program.Main, Text.Parser.Parse], samples: 6, tiers: [r2r, tier1]}
  - unknown: 0
