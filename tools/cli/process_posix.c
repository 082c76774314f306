#include "tools/cli/process.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

/* Without SA_RESTART, so that a blocked read returns. */
void process_defer_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action = {.sa_handler = catch_signal}, earlier;
        if (sigaction(numbers[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an ordinary write error */
}

bool process_is_interrupted(void) {
    return caught_signal != 0;
}

void process_obey_interrupt(void) {
    if (caught_signal) {
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}

bool process_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool process_expand_operands(struct invocation *invocation, struct arena *arena) {
    (void)invocation, (void)arena;
    return true;
}

int main(int count, char **arguments) {
    return run_program(count, arguments);
}
