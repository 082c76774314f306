# Prints a scenario that is large in one way.
# usage: awk -v kind=KIND -v size=N -f large-scenario.awk

# The text once for each number below `size`, or every `stride`th, with the number for each @.
function each(text, stride,    parts, count, number, part) {
    count = split(text, parts, "@")
    for (number = 0; number < size; number += stride ? stride : 1) {
        for (part = 1; part < count; part++)
            printf "%s%d", parts[part], number
        print parts[count]
    }
}

function begin_program(threads) {
    print "threads: [{run: Shop.Program.Main, count: " threads "}]"
    begin_main()
}

function begin_main() {
    print "modules:\n  Shop:\n    methods:\n      Shop.Program.Main:"
}

function step(text) { print "      - " text }
function steps(text, stride) { each("      - " text, stride) }
function method(text) { print "      " text }
function methods(text) { each("      " text) }
function awaiter(body) { return "{async: state-machine, do: [" body "]}" }

function many_methods() {
    begin_program(1)
    steps("call: Shop.Part@.Run")
    methods("Shop.Part@.Run: [work: 2ms]")
}

function many_modules(code, name) {
    begin_program(1)
    steps("call: " name)
    each("  Library@: {code: " code ", methods: {" name ": [work: 2ms]}}")
}

function many_tasks() {
    begin_program(1)
    step("{repeat: " size ", do: [start: Shop.Order.Ship]}")
    method("Shop.Order.Ship: " awaiter("await: {delay: {uniform: [1ms, 900ms]}}, work: 100us"))
}

function long_chain(body) {
    begin_program(1)
    step("wait: Shop.Order.Place")
    method("Shop.Order.Place: " awaiter("{await: Shop.Order.Ship, depth: " size "}"))
    method("Shop.Order.Ship: " awaiter(body))
}

function dynamic_methods(    number) {
    begin_program(1)
    steps("call: lambda@")
    steps("unload: lambda@", 2)
    steps("call: lambda@")
    for (number = 0; number < size; number++)
        method("lambda" number ": {dynamic: true, size: " 24 + number * 53 % 800 ", do: [work: 1ms]}")
}

function many_types() {
    begin_program(1)
    steps("alloc: {type: Shop.Part@, size: 120000}")
}

function many_processes() {
    print "trace: {format: nettrace-6}\nthreads:"
    each("- {run: Shop.Program.Main, process: 1@}")
    begin_main()
    step("work: 5ms")
}

function expect(text) {
    print "expect:"
    each("- " text)
}

function many_drops(    number) {
    many_methods()
    print "trace:\n  drop:"
    for (number = 0; number < size; number++)
        print "  - {events: samples, from: " 2 * number "ms, to: " 2 * number + 1 "ms}"
}

BEGIN {
    if (kind == "methods") {
        many_methods()
    } else if (kind == "modules") {
        many_modules("jit", "Shop.Part@.Run")
    } else if (kind == "r2r-modules") {
        print "trace: {rundown: false, side-files: [r2r-map]}"
        many_modules("r2r", "Shop.Part@.Run")
    } else if (kind == "native-modules") {
        print "trace: {format: nettrace-6}"
        many_modules("native", "run@")
    } else if (kind == "dynamic-methods") {
        dynamic_methods()
    } else if (kind == "threads") {
        begin_program(size)
        step("work: 5ms")
        step("block: 5ms")
    } else if (kind == "thread-list") {
        print "threads:"
        each("- {run: Shop.Program.Main, name: clerk@, start: @ms}")
        begin_main()
        step("work: 5ms")
        step("block: 5ms")
    } else if (kind == "tasks") {
        many_tasks()
    } else if (kind == "tasks-net11") {
        print "runtime: coreclr-11"
        many_tasks()
    } else if (kind == "signals") {
        begin_program(1)
        steps("start: Shop.Part@.Run")
        steps("signal: ready@")
        methods("Shop.Part@.Run: " awaiter("await: {signal: ready@}, work: 1ms"))
    } else if (kind == "types") {
        many_types()
    } else if (kind == "expectations") {
        many_methods()
        expect("{stack: [Shop.Part@.Run], samples: 2}")
    } else if (kind == "type-expectations") {
        many_types()
        expect("{allocations: [], type: Shop.Part@, events: 1}")
    } else if (kind == "frame-expectations") {
        begin_program(1)
        steps("call: lambda@")
        methods("lambda@: {dynamic: true, do: [work: 2ms]}")
        expect("{stack: [dynamicClass.lambda@], samples: 2}")
    } else if (kind == "process-expectations") {
        many_processes()
        expect("{process: 1@, samples: 5}")
        each("- {process: 1@, unknown: 0}")
    } else if (kind == "side-files") {
        print "trace: {loads: false, rundown: false, side-files: [perf-map, jitdump, walks]}"
        many_methods()
    } else if (kind == "drops") {
        many_drops()
    } else if (kind == "chain") {
        long_chain("await: {delay: 1ms}, work: 2ms")
    } else if (kind == "busy-chain") {
        long_chain("{repeat: " 20 * size ", do: [await: {delay: 1us}]}")
    } else {
        print "no kind of scenario is named '" kind "'" >"/dev/stderr"
        exit 2
    }
}
