/* Calls: how they begin, where they are in their steps, and how they end, by return or exception.
 */
#include "generator/machine/engine.h"

static void list_async_call(struct machine *machine, struct call *call) {
    struct engine *engine = machine->engine;
    call->older = engine->newest_async_call;
    *(call->older ? &call->older->newer : &engine->oldest_async_call) = call;
    engine->newest_async_call = call;
    bounds_allow(machine->bounds, LIMIT_TASKS, ++engine->async_calls, engine->place,
                 machine->error);
}

struct call *create_call(struct machine *machine, struct thread *thread, struct call *creator,
                         uint32_t method, uint64_t depth) {
    struct call *call = take_recycled(machine, &machine->engine->calls, sizeof *call);
    if (!call)
        return NULL;
    call->method = &machine->scenario->methods[method];
    call->function = steps_function(thread->process, method);
    call->function->calls++;
    call->function->image->calls++;
    call->random = creator ? creator->random : &thread->random;
    if (call->method->async != ASYNC_NONE) {
        call->own_random =
            random_source(machine, mix_bits(call->random->origin + ++call->random->children));
        call->random = &call->own_random;
        list_async_call(machine, call);
    }
    /* The outer calls of a recursion do nothing but take the step that made them. */
    call->depth_left = depth - 1;
    if (call->depth_left && creator)
        call->step = creator->step;
    else
        enter_block(machine, call, call->method->steps, 1, NULL);
    return failed(machine->error) ? NULL : call;
}

void release_call(struct machine *machine, struct call *call) {
    struct engine *engine = machine->engine;
    while (call->block)
        leave_block(machine, call);
    if (call->method->async != ASYNC_NONE) {
        *(call->older ? &call->older->newer : &engine->oldest_async_call) = call->newer;
        *(call->newer ? &call->newer->older : &engine->newest_async_call) = call->older;
        engine->async_calls--;
    }
    if (call->task || call->awaited) {
        release_task(machine, call->task);
        release_task(machine, call->awaited);
    }
    call->function->calls--;
    call->function->image->calls--;
    recycle(&engine->calls, call);
}

bool enter_block(struct machine *machine, struct call *call, struct step_list steps,
                 uint64_t rounds, const struct step *opener) {
    struct block *opened = take_recycled(machine, &machine->engine->blocks, sizeof *opened);
    if (!opened)
        return false;
    *opened = (struct block){
        .outer = call->block, .steps = steps, .rounds_left = rounds, .opener = opener};
    call->block = opened;
    return true;
}

void leave_block(struct machine *machine, struct call *call) {
    struct block *block = call->block;
    call->block = block->outer;
    if (block->task)
        release_task(machine, block->task);
    recycle(&machine->engine->blocks, block);
}

static bool is_try(const struct block *block) {
    return block->opener && block->opener->kind == STEP_TRY;
}

bool call_can_catch(const struct call *call) {
    const struct block *block = call->block;
    while (block && !is_try(block))
        block = block->outer;
    return block != NULL;
}

void run_in_leaf(struct machine *machine, struct thread *thread, struct call *call,
                 uint32_t frame_base) {
    if (failed(machine->error))
        return;
    struct machine_frame *frame = &ARRAY_LAST(&thread->frames);
    call->running = true;
    call->body = frame->body;
    call->ip = frame->ip;
    push_job(machine, thread,
             (struct job){.run = run_steps,
                          .frame_base = frame_base,
                          .frame = thread->frames.count - 1,
                          .call = call});
}

/* A stub lies between managed and native code, and belongs to a module of the managed side. */
static void push_interop_stub(struct machine *machine, struct thread *thread,
                              const struct call *caller, uint32_t method) {
    struct function *stub = companion_function(thread->process, method);
    bool to_native = is_native(steps_function(thread->process, method));
    if (!caller || stub->role != ROLE_INTEROP_STUB || is_native(caller->function) == to_native)
        return;
    struct image *declarer = caller->function->image;
    if (to_native && !stub->current)
        stub->image = declarer->collectible
                          ? &thread->process->images[thread->process->image_count - 1]
                          : declarer;
    push_function(machine, thread, stub);
}

void call_method(struct machine *machine, struct thread *thread, struct call *creator,
                 uint32_t method, uint64_t depth) {
    uint32_t frame_base = thread->frames.count;
    struct call *call = create_call(machine, thread, creator, method, depth);
    if (!call)
        return;
    if (creator)
        creator->phase = CALL_CALLING;
    if (call->method->async == ASYNC_RUNTIME)
        call->caller = creator;
    if (call->method->marshalled)
        push_interop_stub(machine, thread, creator, method);
    push_function(machine, thread, call->function);
    run_in_leaf(machine, thread, call, frame_base);
    if (is_heard(machine, HAPPENED_CALL) && call->method->async == ASYNC_NONE)
        mention(machine, (struct happening){.kind = HAPPENED_CALL, .thread = thread, .call = call});
}

void leave_call(struct machine *machine, struct thread *thread, struct exception exception) {
    struct call *call = ARRAY_LAST(&thread->jobs).call;
    if (is_heard(machine, HAPPENED_RETURN) && call->method->async == ASYNC_NONE)
        mention(machine,
                (struct happening){.kind = HAPPENED_RETURN, .thread = thread, .call = call});
    call->running = false;
    call->finished = true;
    thread->suspended = false;
    thread->exception = exception;
    end_job(thread);
    /* A call that a task or a dispatcher still needs is theirs to release. */
    bool resumed = thread->resumptions.count && ARRAY_LAST(&thread->resumptions).call == call;
    if (!call->task && !resumed)
        release_call(machine, call);
}

void raise_in_call(struct machine *machine, struct thread *thread, struct call *call,
                   struct exception exception) {
    if (is_native(call->function)) {
        fail_at(machine->error, FAILURE_SCENARIO, exception.place,
                "this %s would cross the native frame of %s; catch it first", exception.type,
                call->method->key);
        return;
    }
    while (call->block && !is_try(call->block))
        leave_block(machine, call);
    call->phase = CALL_READY;
    if (call->block)
        *call->block = (struct block){
            .outer = call->block->outer, .steps = call->block->opener->handler, .rounds_left = 1};
    else
        leave_call(machine, thread, exception);
}

const struct call *call_waiter(const struct call *call) {
    if (call->method->async == ASYNC_RUNTIME)
        return call->caller;
    const struct call *waiter = call->task->first_waiter;
    return waiter && waiter->method->async == ASYNC_STATE_MACHINE ? waiter : NULL;
}

const struct call *call_true_waiter(const struct call *call) {
    if (call->caller)
        return call->caller;
    return (call->task->combinator ? call->task->combinator : call->task)->first_waiter;
}
