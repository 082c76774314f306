/* A thread's frames. */
#include "generator/machine/engine.h"

enum {
    STACK_SPACING = 0x4000,
    MANAGED_FRAME_SIZE = 0x30,
    NATIVE_FRAME_SIZE = 0x20,
    STUB_FRAME_SIZE = 0xC0
};

/* A 32-bit division is much the quicker. */
static uint64_t divide(uint64_t dividend, uint32_t divisor) {
    return dividend > UINT32_MAX ? dividend / divisor : (uint32_t)dividend / divisor;
}

/* Steps are spread over the body. What is at no step lies in the middle. */
uint64_t address_of_step(const struct body *body, const struct step *step) {
    struct extent part = step && step->cold && body->cold.size ? body->cold : body->hot;
    uint64_t offset = part.size / 2;
    if (step)
        offset = divide(part.size * (step->ordinal + 1), body->function->method->step_total + 1);
    /* Arm instructions are aligned, and a virtual address in Wasm must stay odd. */
    return part.start + (part.size < CODE_ALIGNMENT ? offset : offset & ~UINT64_C(3));
}

bool push_body(struct machine *machine, struct thread *thread, const struct body *body) {
    if (!body || failed(machine->error))
        return false;
    if (thread->frames.count >= machine->engine->depth_limit)
        return bounds_allow(machine->bounds, LIMIT_DEPTH, (uint64_t)thread->frames.count + 1,
                            machine->engine->place, machine->error);
    uint64_t above = thread->frames.count ? ARRAY_LAST(&thread->frames).sp
                                          : machine->scenario->target->stack_base -
                                                (uint64_t)(thread->number % 256) * STACK_SPACING;
    uint64_t size = body->function->role == ROLE_INTEROP_STUB ? STUB_FRAME_SIZE
                    : is_native(body->function)               ? NATIVE_FRAME_SIZE
                                                              : MANAGED_FRAME_SIZE;
    struct machine_frame frame = {
        .body = body, .ip = address_of_step(body, NULL), .sp = above - size};
    frame.callers = thread->frames.count ? hash_through(&ARRAY_LAST(&thread->frames)) : 0;
    return ARRAY_APPEND(&thread->frames, frame, machine->error);
}

bool push_function(struct machine *machine, struct thread *thread, struct function *function) {
    return !failed(machine->error) &&
           push_body(machine, thread, current_body(machine, thread, function));
}

bool push_path(struct machine *machine, struct thread *thread, enum runtime_path path) {
    for (const enum runtime_function *each = runtime_paths[path]; *each != CORE_NOTHING; each++)
        if (!push_function(machine, thread, runtime_function(machine, thread->process, *each)))
            return false;
    return true;
}
