version: 1
about: Spells out what other scenarios leave to a default, and names every first tier.
level: must
seed: 0
runtime: coreclr-10
target: linux-x64
pool: 2
trace:
  format: nettrace-4
  order: time
  allocations: tick
  sample-state: actual
  native-walker: unwind
  async: tpl
  side-files: walks

modules:
  App:
    code: jit
    methods:
      App.Program.Main:
        - call: App.Tiers.Quick
        - call: App.Tiers.Minimal
        - call: App.Tiers.Optimized
        - call: App.Tiers.Counted
        - call: App.Tiers.Hot
        - call: renamed
        - wait: App.Jobs.RunAsync
      App.Tiers.Quick: {tier: tier0, do: [work: 1ms]}
      App.Tiers.Minimal: {tier: minimal, do: [work: 2ms]}
      App.Tiers.Optimized: {tier: optimized, do: [work: 3ms]}
      App.Tiers.Counted: {tier: instrumented, do: [work: 4ms]}
      App.Tiers.Hot: {tier: tier1, do: [work: 5ms]}
      renamed: {type: App.Tiers, name: Dotted.Name, tier: tier1-instrumented, do: [work: 6ms]}
      App.Jobs.RunAsync: {async: state-machine, returns: task, do: []}

threads:
  - run: App.Program.Main

expect:
  - {samples: 21, in: replay}
  - {stack: [App.Tiers.Quick], samples: 1, tiers: tier0}
  - {stack: [App.Tiers.Minimal], samples: 2, tiers: minimal}
  - {stack: [App.Tiers.Optimized], samples: 3, tiers: optimized}
  - {stack: [App.Tiers.Counted], samples: 4, tiers: instrumented}
  - {stack: [App.Tiers.Hot], samples: 5, tiers: tier1}
  - {stack: [renamed], samples: 6, tiers: tier1-instrumented}
