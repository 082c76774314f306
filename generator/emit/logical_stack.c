#include "generator/emit/logical_stack.h"

static const struct call *next_waiter(const struct call *call, enum chain_knowledge knowledge) {
    if (knowledge == KNOWS_EVERYTHING)
        return call_true_waiter(call);
    const struct call *waiter = call_waiter(call);
    return knowledge == KNOWS_TASK_EVENTS && waiter &&
                   (is_pooled(call->task) || is_pooled(waiter->task))
               ? NULL
               : waiter;
}

static bool is_known(const struct resumption *resumption, enum chain_knowledge knowledge) {
    if (knowledge == KNOWS_TASK_EVENTS)
        return !is_pooled(resumption->call->task);
    /* A V2 dispatcher is closed before its task's waiter runs. */
    return knowledge == KNOWS_EVERYTHING || resumption->call;
}

static void add_physical(const struct machine *machine, struct logical_stack *stack,
                         uint32_t lowest, uint32_t end) {
    for (uint32_t index = end; index-- > lowest;)
        (void)ARRAY_APPEND(&stack->frames, (struct logical_frame){.physical = index},
                           machine->error);
}

static void add_waiters(const struct machine *machine, const struct thread *thread,
                        uint32_t resumption, enum chain_knowledge knowledge,
                        struct logical_stack *stack) {
    const struct call *call = thread->resumptions.items[resumption].call;
    uint32_t length = 1;
    for (const struct call *waiter = NULL; (waiter = next_waiter(call, knowledge)) != NULL;
         call = waiter, length++) {
        struct logical_frame frame = {.physical = NONE, .waiter = waiter};
        (void)ARRAY_APPEND(&stack->frames, frame, machine->error);
    }
    stack->longest_chain = (uint32_t)max_u64(stack->longest_chain, length);
    struct logical_frame end = {.physical = NONE, .open_end = call->task, .resumption = resumption};
    if (knowledge == KNOWS_DISPATCHERS && call->method->async == ASYNC_STATE_MACHINE)
        (void)ARRAY_APPEND(&stack->frames, end, machine->error);
}

bool take_logical_stack(const struct machine *machine, const struct thread *thread,
                        enum chain_knowledge knowledge, struct logical_stack *stack) {
    uint32_t end = thread->frames.count;
    stack->frames.count = stack->longest_chain = 0;
    for (uint32_t i = thread->resumptions.count; i-- > 0;) {
        const struct resumption *resumption = &thread->resumptions.items[i];
        if (!is_known(resumption, knowledge))
            continue;
        if (resumption->call && !resumption->call->finished) {
            add_physical(machine, stack, resumption->method_frame, end);
            add_waiters(machine, thread, i, knowledge, stack);
        }
        end = resumption->first_frame;
    }
    add_physical(machine, stack, 0, end);
    return !failed(machine->error);
}
