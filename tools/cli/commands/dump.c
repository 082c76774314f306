#include "simulator/dump/dump.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"

static enum exit_code run(struct invocation *invocation) {
    static const char *const formats[] = {"text", "json"};
    uint32_t format = 0;
    if (!option_choice(invocation, "format", formats, COUNT_OF(formats), &format))
        return EXIT_UNUSABLE;
    struct output output = {0};
    bool damaged = false;
    struct input *trace =
        input_open(invocation->operands.items[0], &invocation->bounds, &invocation->error);
    bool done = trace && open_output(invocation, option_text(invocation, "output"), &output) &&
                dump_trace(trace, format == 1, &output, &damaged) && output_commit(&output);
    if (done && damaged)
        console_say("warning: %s: the trace is damaged; the \"problem\" lines say where",
                    input_name(trace));
    output_close(&output);
    input_close(trace);
    if (!done)
        return EXIT_UNUSABLE;
    return damaged && option_text(invocation, "strict") ? EXIT_DIFFERENT : EXIT_DONE;
}

static const struct option options[] = {
    {"format", 'f', "FORMAT", "text (default), or json for one object a line"},
    {"output", 'o', "FILE", "write to FILE, and not to standard output"},
    {"strict", 0, NULL, "exit with 1 if the trace is damaged or cut short"},
    {0},
};

const struct command dump_command = {
    .name = "dump",
    .position = 50,
    .usage = "TRACE [--format text|json] [-o FILE] [--strict]",
    .summary = "Show every block and event of a trace, with its byte offset",
    .details = "Lines come in file order, which is not time order. The offsets of a gzipped trace\n"
               "are those of its inflated bytes.\n",
    .examples = "tracesmith dump app.nettrace | less -S\n"
                "tracesmith dump app.nettrace --format json | grep MethodLoadVerbose\n",
    .options = options,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
