#include "generator/machine/runtime_code.h"

#define THREADING "System.Threading."
#define TASK THREADING "Tasks.Task"
#define VOID_RESULT THREADING "Tasks.VoidTaskResult"
#define SERVICES "System.Runtime.CompilerServices."
#define BUILDER SERVICES "AsyncTaskMethodBuilder`1[" VOID_RESULT "]"
/* Boxes are shared between state machines, as they are when those are classes. */
#define BOX_ARGUMENTS "`1[" VOID_RESULT ",System.__Canon]"
#define BOX SERVICES "AsyncTaskMethodBuilder`1+AsyncStateMachineBox" BOX_ARGUMENTS
#define PROFILED_BOX                                                                               \
    SERVICES "AsyncTaskMethodBuilder`1+AsyncProfilerAsyncStateMachineBox" BOX_ARGUMENTS
#define POOLING SERVICES "PoolingAsyncValueTaskMethodBuilder"
#define POOLED_BOX POOLING "`1+StateMachineBox" BOX_ARGUMENTS
#define CHAIN_TASK SERVICES "AsyncHelpers+RuntimeAsyncTask`1[" VOID_RESULT "]"
#define TOKEN "value class " THREADING "CancellationToken"
#define OBJECT "class System.Object"
#define ACTION "class System.Action"

const struct runtime_method runtime_methods[CORE_WRAPPER_0 + 1] = {
    [CORE_THREAD_START] = {THREADING "Thread", "StartCallback", "()", "instance void"},
    [CORE_WORKER_START] = {THREADING "PortableThreadPool+WorkerThread", "WorkerThreadStart", "()",
                           "void"},
    [CORE_BACKGROUND_JOB] = {THREADING "ThreadPool", "BackgroundJobHandler", "()", "void"},
    [CORE_DISPATCH] = {THREADING "ThreadPoolWorkQueue", "Dispatch", "()", "bool"},
    [CORE_FIRE_TIMERS] = {THREADING "TimerQueue", "FireNextTimers", "()", "instance void"},
    [CORE_FIRE_TIMER] = {THREADING "TimerQueueTimer", "Fire", "(bool)", "instance void"},
    [CORE_DELAY_ELAPSED] = {TASK "+DelayPromise", "CompleteTimedOut", "()", "instance void"},
    [CORE_DELAY_CANCELLED] = {THREADING "CancellationTokenSource", "ExecuteCallbackHandlers",
                              "(bool)", "instance void"},
    [CORE_TRY_SET_RESULT] = {TASK, "TrySetResult", "()", "instance bool"},
    [CORE_TRY_SET_VALUE] = {TASK "`1[" VOID_RESULT "]", "TrySetResult", "(!0)", "instance bool"},
    [CORE_TRY_SET_EXCEPTION] = {TASK, "TrySetException", "(" OBJECT ")", "instance bool"},
    [CORE_TRY_SET_CANCELLED] = {TASK, "TrySetCanceled", "(" TOKEN "," OBJECT ")", "instance bool"},
    [CORE_SET_RESULT] = {BUILDER, "SetExistingTaskResult", "(class " TASK "`1<!0>,!0)", "void"},
    [CORE_SET_EXCEPTION] = {BUILDER, "SetException",
                            "(class System.Exception,class " TASK "`1<!0>&)", "void"},
    [CORE_SIGNAL] = {TASK "CompletionSource", "TrySetResult", "()", "instance bool"},
    [CORE_RUN_CONTINUATIONS] = {TASK, "RunContinuations", "(" OBJECT ")", "instance void"},
    [CORE_RUN_OR_SCHEDULE] = {THREADING "Tasks.AwaitTaskContinuation", "RunOrScheduleAction",
                              "(" ACTION ",bool)", "void"},
    [CORE_WHEN_ALL] = {TASK "+WhenAllPromise", "Invoke", "(class " TASK ")", "instance void"},
    [CORE_WHEN_ANY] = {TASK "Factory+CompleteOnInvokePromise`1[System.__Canon]", "Invoke",
                       "(class " TASK ")", "instance void"},
    [CORE_POOLED_SET_RESULT] = {POOLING "`1[" VOID_RESULT "]", "SetResult", "(!0)",
                                "instance void"},
    [CORE_SIGNAL_COMPLETION] = {THREADING
                                "Tasks.Sources.ManualResetValueTaskSourceCore`1[" VOID_RESULT "]",
                                "SignalCompletion", "()", "instance void"},
    [CORE_TASK_START] = {SERVICES "AsyncTaskMethodBuilder", "Start", "(!!0&)",
                         "instance generic void"},
    [CORE_VALUE_TASK_START] = {SERVICES "AsyncValueTaskMethodBuilder", "Start", "(!!0&)",
                               "instance generic void"},
    [CORE_POOLED_START] = {POOLING, "Start", "(!!0&)", "instance generic void"},
    [CORE_BUILDER_START] = {SERVICES "AsyncMethodBuilderCore", "Start", "(!!0&)", "generic void"},
    [CORE_BOX_MOVE_NEXT] = {BOX, "MoveNext", "()", "instance void"},
    [CORE_BOX_MOVE_NEXT_ON_THREAD] = {BOX, "MoveNext", "(class " THREADING "Thread)",
                                      "instance void"},
    [CORE_BOX_CALLBACK] = {BOX, "ExecutionContextCallback", "(" OBJECT ")", "void"},
    [CORE_RUN_IN_CONTEXT] = {THREADING "ExecutionContext", "RunInternal",
                             "(class " THREADING "ExecutionContext,class " THREADING
                             "ContextCallback," OBJECT ")",
                             "void"},
    [CORE_POOLED_MOVE_NEXT] = {POOLED_BOX, "MoveNext", "()", "instance void"},
    [CORE_POOLED_CALLBACK] = {POOLED_BOX, "ExecutionContextCallback", "(" OBJECT ")", "void"},
    [CORE_PROFILED_MOVE_NEXT] = {PROFILED_BOX, "MoveNext", "(class " THREADING "Thread)",
                                 "instance void"},
    [CORE_INSTRUMENTED_MOVE_NEXT] = {PROFILED_BOX, "InstrumentedMoveNext",
                                     "(class " THREADING "Thread)", "instance void"},
    [CORE_MOVE_NEXT_AS_DISPATCHER] = {PROFILED_BOX, "MoveNextAsDispatcher",
                                      "(class " THREADING "Thread)", "instance void"},
    [CORE_DISPATCHER_MOVE_NEXT] = {SERVICES "AsyncStateMachineDispatcher", "MoveNext", "()",
                                   "instance void"},
    [CORE_TRACED_WAIT_END] = {SERVICES "TaskAwaiter+<>c", "<OutputWaitEtwEvents>b__12_0",
                              "(" ACTION ",class " TASK ")", "instance void"},
    [CORE_TRACED_YIELD_END] = {SERVICES "YieldAwaitable+YieldAwaiter+<>c",
                               "<OutputCorrelationEtwEvent>b__6_0", "(" ACTION ",class " TASK ")",
                               "instance void"},
    [CORE_AWAIT_ON_COMPLETED] = {BUILDER, "AwaitUnsafeOnCompleted",
                                 "(!!0&,class " SERVICES "IAsyncStateMachineBox)", "generic void"},
    [CORE_OUTPUT_WAIT_EVENTS] = {SERVICES "TaskAwaiter", "OutputWaitEtwEvents",
                                 "(class " TASK "," ACTION ")", ACTION},
    [CORE_OUTPUT_YIELD_EVENT] = {SERVICES "YieldAwaitable+YieldAwaiter",
                                 "OutputCorrelationEtwEvent", "(" ACTION ")", ACTION},
    [CORE_HANDLE_NON_SUCCESS] = {SERVICES "TaskAwaiter", "HandleNonSuccessAndDebuggerNotification",
                                 "(class " TASK ",value class " THREADING
                                 "Tasks.ConfigureAwaitOptions)",
                                 "void"},
    [CORE_INTERNAL_WAIT] = {TASK, "InternalWait", "(int32," TOKEN ")", "instance bool"},
    [CORE_INTERNAL_WAIT_CORE] = {TASK, "InternalWaitCore", "(int32," TOKEN ")", "instance bool"},
    [CORE_SPIN_THEN_BLOCK] = {TASK, "SpinThenBlockingWait", "(int32," TOKEN ")", "instance bool"},
    [CORE_EVENT_WAIT] = {THREADING "ManualResetEventSlim", "Wait", "(int32," TOKEN ")",
                         "instance bool"},
    [CORE_MONITOR_WAIT] = {THREADING "Monitor", "Wait", "(" OBJECT ",int32)", "bool"},
    [CORE_DISPATCH_CONTINUATIONS] = {CHAIN_TASK, "DispatchContinuations", "()", "instance void"},
    [CORE_INSTRUMENTED_DISPATCH] = {CHAIN_TASK, "InstrumentedDispatchContinuations", "()",
                                    "instance void"},
    [CORE_WRAPPER_0] = {SERVICES "AsyncProfiler+ContinuationWrapper", "Continuation_Wrapper_",
                        "(class " SERVICES "Continuation,unsigned int8&)",
                        "class " SERVICES "Continuation"},
};

#define INTO_BOX CORE_BOX_MOVE_NEXT_ON_THREAD, CORE_RUN_IN_CONTEXT, CORE_BOX_CALLBACK

const enum runtime_function runtime_paths[PATH_COUNT][LONGEST_PATH + 1] = {
    [PATH_POOL_THREAD] = {CORE_THREAD_START, CORE_WORKER_START, CORE_DISPATCH},
    [PATH_BROWSER_JOB] = {CORE_BACKGROUND_JOB, CORE_DISPATCH},
    [PATH_TIMER] = {CORE_FIRE_TIMERS, CORE_FIRE_TIMER},
    [PATH_DELAY_ELAPSED] = {CORE_DELAY_ELAPSED, CORE_TRY_SET_RESULT, CORE_RUN_CONTINUATIONS},
    [PATH_DELAY_CANCELLED] = {CORE_DELAY_CANCELLED, CORE_TRY_SET_CANCELLED, CORE_RUN_CONTINUATIONS},
    [PATH_METHOD_RETURNED] = {CORE_SET_RESULT, CORE_TRY_SET_VALUE, CORE_RUN_CONTINUATIONS},
    [PATH_METHOD_THREW] = {CORE_SET_EXCEPTION, CORE_TRY_SET_EXCEPTION, CORE_RUN_CONTINUATIONS},
    [PATH_POOLED_FINISHED] = {CORE_POOLED_SET_RESULT, CORE_SIGNAL_COMPLETION},
    [PATH_CHAIN_RETURNED] = {CORE_TRY_SET_VALUE, CORE_RUN_CONTINUATIONS},
    [PATH_CHAIN_THREW] = {CORE_TRY_SET_EXCEPTION, CORE_RUN_CONTINUATIONS},
    [PATH_SIGNAL] = {CORE_SIGNAL, CORE_TRY_SET_RESULT, CORE_RUN_CONTINUATIONS},
    [PATH_WHEN_ALL] = {CORE_WHEN_ALL},
    [PATH_WHEN_ANY] = {CORE_WHEN_ANY},
    [PATH_COMBINATOR_FINISHED] = {CORE_TRY_SET_RESULT, CORE_RUN_CONTINUATIONS},
    [PATH_INLINE_CONTINUATION] = {CORE_RUN_OR_SCHEDULE},
    [PATH_START_TASK] = {CORE_TASK_START, CORE_BUILDER_START},
    [PATH_START_VALUE_TASK] = {CORE_VALUE_TASK_START, CORE_BUILDER_START},
    [PATH_START_POOLED] = {CORE_POOLED_START, CORE_BUILDER_START},
    [PATH_BOX] = {CORE_BOX_MOVE_NEXT, INTO_BOX},
    [PATH_POOLED_BOX] = {CORE_POOLED_MOVE_NEXT, CORE_RUN_IN_CONTEXT, CORE_POOLED_CALLBACK},
    [PATH_PROFILED_BOX] = {CORE_PROFILED_MOVE_NEXT, CORE_INSTRUMENTED_MOVE_NEXT, INTO_BOX},
    [PATH_DISPATCHER_BOX] = {CORE_PROFILED_MOVE_NEXT, CORE_INSTRUMENTED_MOVE_NEXT,
                             CORE_MOVE_NEXT_AS_DISPATCHER, INTO_BOX},
    [PATH_WRAPPING_DISPATCHER] = {CORE_DISPATCHER_MOVE_NEXT},
    [PATH_TRACED_AWAIT] = {CORE_AWAIT_ON_COMPLETED, CORE_OUTPUT_WAIT_EVENTS},
    [PATH_TRACED_YIELD] = {CORE_AWAIT_ON_COMPLETED, CORE_OUTPUT_YIELD_EVENT},
    [PATH_TRACED_WAIT_END] = {CORE_TRACED_WAIT_END},
    [PATH_TRACED_YIELD_END] = {CORE_TRACED_YIELD_END},
    [PATH_WAIT] = {CORE_HANDLE_NON_SUCCESS, CORE_INTERNAL_WAIT, CORE_INTERNAL_WAIT_CORE},
    [PATH_BLOCK] = {CORE_SPIN_THEN_BLOCK, CORE_EVENT_WAIT, CORE_MONITOR_WAIT},
    [PATH_DISPATCH_LOOP] = {CORE_DISPATCH_CONTINUATIONS},
    [PATH_INSTRUMENTED_LOOP] = {CORE_INSTRUMENTED_DISPATCH},
};
