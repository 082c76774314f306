version: 1
about: Code that no event names lies between two methods. It never takes the nearest name.
tags: [code, r2r, boundaries, unknown, known-fault]

modules:
  Text:
    code: r2r
    methods:
      Text.Program.Main:
        - call: Text.Row.Before
        - call: Text.Row.OnePast
        - call: Text.Row.MidGap
        - call: Text.Row.After
        - work: 1ms
      Text.Row.Before: {address: 0x7F0180000000, size: 1, do: [{work: 1ms}]}
      Text.Row.OnePast: {address: 0x7F0180000001, size: 1, listed: false, do: [{work: 2ms}]}
      Text.Row.MidGap: {address: 0x7F0180000080, size: 32, listed: false, do: [{work: 3ms}]}
      Text.Row.After: {address: 0x7F0180000100, size: 32, do: [{work: 4ms}]}

threads:
  - run: Text.Program.Main

expect:
  - {stack: [Text.Program.Main, Text.Row.Before], samples: 1}
  - {stack: [Text.Program.Main, "?"], samples: 5}
  - {stack: [Text.Program.Main, Text.Row.After], samples: 4}
  - {stack: [Text.Row.OnePast], samples: 2, in: truth}
  - unknown: 5
