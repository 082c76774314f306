version: 1
about: One method reached from two callers keeps its two stacks apart.
tags: [code, basic]

modules:
  Shop:
    methods:
      Shop.Program.Main:
        - call: Shop.Cart.Total
        - call: Shop.Invoice.Print
        - work: 2ms
      Shop.Cart.Total:
        - work: 3ms
        - call: Shop.Money.Round
      Shop.Invoice.Print:
        - call: Shop.Money.Round
        - call: Shop.Money.Round
      Shop.Money.Round:
        - work: 2ms

threads:
  - run: Shop.Program.Main

expect:
  - {stack: [Shop.Program.Main, Shop.Cart.Total], whole: true, samples: 3}
  - {stack: [Shop.Cart.Total, Shop.Money.Round], samples: 2}
  - {stack: [Shop.Invoice.Print, Shop.Money.Round], samples: 4}
  - {stack: [Shop.Program.Main], samples: 2}
  - samples: 11
  - unknown: 0
  - lost: 0
  - truncated: false
