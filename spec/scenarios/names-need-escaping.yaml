version: 1
about: Names with a quote, a backslash, a newline and markup must come through valid and unchanged.
tags: [names, dynamic, known-fault]

modules:
  App:
    methods:
      App.Program.Main:
        - call: Quoted
        - call: TwoLines
        - call: Markup
        - work: 1ms
      Quoted: {dynamic: true, name: 'Regex_"a\d"', do: [{work: 2ms}]}
      TwoLines: {dynamic: true, name: "select *\nfrom orders", do: [{work: 3ms}]}
      Markup: {dynamic: true, name: "</script><b>&amp;", do: [{work: 4ms}]}

threads:
  - {run: App.Program.Main, name: "the \"main\"\\\nthread"}

expect:
  - {stack: [App.Program.Main, Quoted], samples: 2}
  - {stack: [App.Program.Main, TwoLines], samples: 3}
  - {stack: [App.Program.Main, Markup], samples: 4}
