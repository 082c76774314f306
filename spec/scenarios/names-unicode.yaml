version: 1
about: Names outside ASCII, with a surrogate pair, and with UTF-16 units that hold a zero byte.
tags: [names]

modules:
  Café:
    methods:
      Café.Program.Main:
        - call: Café.注文.合計
        - call: Café.Math.𝛑
        - call: Café.Text.aĀ一
        - work: 1ms
      Café.注文.合計: [{work: 2ms}]
      Café.Math.𝛑: [{work: 3ms}]
      Café.Text.aĀ一: [{work: 4ms}] # 61 00 00 01 00 4E: two zero bytes that are no terminator

threads:
  - run: Café.Program.Main

expect:
  - {stack: [Café.Program.Main, Café.注文.合計], samples: 2}
  - {stack: [Café.Program.Main, Café.Math.𝛑], samples: 3}
  - {stack: [Café.Program.Main, Café.Text.aĀ一], samples: 4}
