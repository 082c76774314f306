#include "spec/base/text.h"
#include "tools/cli/console.h"
#include "tools/cli/help.h"
#include "tools/cli/process.h"

/* `topic` is a command, "limits", "--version", or NULL for the overview. */
static enum exit_code explain(struct invocation *invocation, const char *topic) {
    struct output output;
    open_output(invocation, NULL, &output);
    if (!topic) {
        write_overview(&output.buffer);
    } else if (text_equal(topic, "--version")) {
        buffer_text(&output.buffer, "tracesmith " TRACESMITH_VERSION "\n");
    } else if (text_equal(topic, "limits")) {
        write_limits(&output.buffer);
    } else {
        const struct command *command = find_command(topic, &invocation->error);
        if (command)
            write_command_help(&output.buffer, command);
    }
    output_commit(&output);
    output_close(&output);
    return EXIT_DONE;
}

static enum exit_code refuse_no_command(struct invocation *invocation) {
    struct buffer text = {.error = &invocation->error};
    write_overview(&text);
    console_write(buffer_string(&text));
    buffer_release(&text);
    return EXIT_UNUSABLE;
}

static enum exit_code dispatch(struct invocation *invocation, int count, char **arguments) {
    if (count < 1)
        return refuse_no_command(invocation);
    const char *name = arguments[0];
    if (text_equal(name, "--version"))
        return explain(invocation, name);
    if (text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help"))
        return explain(invocation, count > 1 ? arguments[1] : NULL);
    invocation->command = find_command(name, &invocation->error);
    if (!invocation->command || !parse_arguments(invocation, count - 1, arguments + 1))
        return EXIT_UNUSABLE;
    if (option_text(invocation, "help"))
        return explain(invocation, name);
    struct arena paths = {0};
    enum exit_code code = process_expand_operands(invocation, &paths)
                              ? invocation->command->run(invocation)
                              : EXIT_UNUSABLE;
    arena_release(&paths);
    return code;
}

int run_program(int count, char **arguments) {
    struct invocation invocation = {.program = count ? arguments[0] : "tracesmith"};
    console_start(&invocation.bounds);
    enum exit_code code = dispatch(&invocation, count - 1, arguments + 1);
    if (failed(&invocation.error)) {
        console_show_error(&invocation.error);
        code = EXIT_UNUSABLE;
    }
    ARRAY_RELEASE(&invocation.operands);
    ARRAY_RELEASE(&invocation.options);
    console_finish();
    return (int)code;
}
