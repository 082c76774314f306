#include "simulator/async/roles.h"

#include "spec/base/text.h"

#define SERVICES "System.Runtime.CompilerServices."
#define TASK_BUILDER SERVICES "AsyncTaskMethodBuilder"
#define POOLING_BUILDER SERVICES "PoolingAsyncValueTaskMethodBuilder"
#define WRAPPER_PREFIX "Continuation_Wrapper_"

enum { LONGEST_TYPE = 160 };

/* A frame has the flags of every row that it fits. A NULL method fits all. */
static const struct {
    const char *type, *method;
    uint16_t flags;
} known[] = {
    {SERVICES "AsyncHelpers+RuntimeAsyncTask", "DispatchContinuations", ROLE_V2_DISPATCH},
    {SERVICES "AsyncHelpers+RuntimeAsyncTask", "InstrumentedDispatchContinuations",
     ROLE_V2_DISPATCH},
    {SERVICES "AsyncStateMachineDispatcher", "MoveNext", ROLE_V1_BOUNDARY},
    {TASK_BUILDER "+AsyncProfilerAsyncStateMachineBox", NULL, ROLE_BOX},
    {TASK_BUILDER "+AsyncProfilerAsyncStateMachineBox", "MoveNextAsDispatcher", ROLE_V1_BOUNDARY},
    {TASK_BUILDER "+AsyncStateMachineBox", NULL, ROLE_BOX},
    {TASK_BUILDER "+AsyncStateMachineBox", "MoveNext", ROLE_TASK_BOX_ENTRY},
    {TASK_BUILDER "+AsyncStateMachineBox", "ExecutionContextCallback", ROLE_BOX_CALLBACK},
    {POOLING_BUILDER "+StateMachineBox", NULL, ROLE_BOX},
    {POOLING_BUILDER "+StateMachineBox", "MoveNext", ROLE_POOLED_BOX_ENTRY},
    {POOLING_BUILDER "+StateMachineBox", "ExecutionContextCallback", ROLE_BOX_CALLBACK},
    {"System.Threading.Tasks.Task", "RunContinuations", ROLE_RUN_CONTINUATIONS},
    {"System.Threading.Tasks.Task", "ExecuteWithThreadLocal", ROLE_RUN_DELEGATE},
};

/* Leaves out generic arities and arguments. A longer name is cut, and then fits no row. */
static void bare_type(const char *type, char bare[LONGEST_TYPE]) {
    size_t size = 0, depth = 0;
    bool in_arity = false;
    for (; *type && size + 1 < LONGEST_TYPE; type++) {
        in_arity = *type == '`' || (in_arity && *type >= '0' && *type <= '9');
        if (*type == '[')
            depth++;
        else if (*type == ']' && depth)
            depth--;
        else if (!depth && !in_arity)
            bare[size++] = *type;
    }
    bare[size] = '\0';
}

static uint16_t builder_flags(const char *type, const char *method) {
    if (!text_starts_with(type, SERVICES) || !strstr(type, "MethodBuilder"))
        return 0;
    if (text_equal(method, "Start"))
        return ROLE_START;
    bool finishes = text_equal(method, "SetResult") || text_equal(method, "SetException") ||
                    text_equal(method, "SetExistingTaskResult");
    return finishes ? ROLE_FINISH : 0;
}

static struct role runtime_role(const struct frame *frame) {
    char type[LONGEST_TYPE];
    bare_type(frame->type, type);
    if (text_equal(frame->method, "MoveNext") && strstr(type, "+<"))
        return (struct role){ROLE_USER | ROLE_STATE_MACHINE, 0};
    uint64_t slot = 0;
    if (text_equal(type, SERVICES "AsyncProfiler+ContinuationWrapper") &&
        text_starts_with(frame->method, WRAPPER_PREFIX) &&
        text_to_u64(frame->method + strlen(WRAPPER_PREFIX), &slot) && slot <= UINT8_MAX)
        return (struct role){ROLE_WRAPPER, (uint8_t)slot};
    struct role role = {builder_flags(type, frame->method), 0};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_equal(type, known[i].type) &&
            (!known[i].method || text_equal(frame->method, known[i].method)))
            role.flags |= known[i].flags;
    return role;
}

struct role role_of(const struct frame *frame) {
    if (frame->kind == FRAME_UNKNOWN)
        return (struct role){ROLE_UNKNOWN, 0};
    if (text_equal(frame->type, DYNAMIC_TYPE) &&
        text_starts_with(frame->method, "IL_STUB_AsyncResume"))
        return (struct role){ROLE_RESUME_STUB, 0};
    if (frame->kind == FRAME_STUB)
        return (struct role){0};
    if (frame->kind == FRAME_RUNTIME)
        return runtime_role(frame);
    bool moves = text_equal(frame->method, "MoveNext");
    return (struct role){moves ? ROLE_USER | ROLE_STATE_MACHINE : ROLE_USER, 0};
}
