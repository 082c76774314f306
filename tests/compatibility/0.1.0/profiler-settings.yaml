version: 1
about: Gives every setting of the async profiler.
runtime: coreclr-11
trace:
  async:
    keywords: 0xF04C
    buffer: 1_024
    method-id: code-start
    wasm-ip: virtual
    flush-at-stop: true
    flush-timer: false
    placeholder: false
    replay-from: running
    short-callstacks: true
    reconfigure: 1s

modules:
  App:
    methods:
      App.Program.Main: [wait: App.Jobs.RunAsync]
      App.Jobs.RunAsync: {async: runtime, do: [await: yield, work: 2ms]}

threads:
  - run: App.Program.Main

expect:
  - {async: [App.Jobs.RunAsync], samples: 2}
