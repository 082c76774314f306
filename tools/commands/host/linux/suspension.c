/* SuspendRuntime and ResumeRuntime. rounds.c decides when they return. */
#include "tools/commands/host/linux/answers.h"

enum { SUSPENDED_FOR_PROFILER = 9 };

/* The runtime tells only of the threads that it had to stop: those in managed code. */
static void notify_stopped_threads(struct mock *mock, bool resumed) {
    for (uint32_t i = next_managed_thread(mock, 0); i != NONE;
         i = next_managed_thread(mock, i + 1)) {
        const struct thread *thread = &mock->machine->threads[i];
        if (!thread->frames.count || thread->blocked ||
            is_native(ARRAY_LAST(&thread->frames).body->function))
            continue;
        if (resumed)
            NOTIFY(mock, RuntimeThreadResumed, mock->profiler, thread_id(thread));
        else
            NOTIFY(mock, RuntimeThreadSuspended, mock->profiler, thread_id(thread));
    }
}

static hresult suspend_runtime(SELF) {
    struct mock *mock = mock_of(self);
    if (caller.holds_suspension)
        return note_finding(
            mock, FINDING_FATAL, S_OK,
            "this thread has suspended it already; the real runtime would hang later");
    if (mock->rounds.suspended)
        return E_SUSPENSION_IN_PROGRESS;
    /* On one of the scenario's threads the machine is standing still, and would never come. */
    caller.turned_away = !caller.thread && (caller.listed_too_soon || !take_round(mock));
    caller.listed_too_soon = false;
    if (caller.turned_away)
        return E_SUSPENSION_IN_PROGRESS;
    mock->rounds.suspended = mock->report->suspended = caller.holds_suspension = true;
    park_threads(mock);
    if (mock->low_mask & MONITOR_SUSPENDS) {
        NOTIFY(mock, RuntimeSuspendStarted, mock->profiler, SUSPENDED_FOR_PROFILER);
        notify_stopped_threads(mock, false);
        NOTIFY(mock, RuntimeSuspendFinished, mock->profiler);
    }
    return S_OK;
}

static hresult resume_runtime(SELF) {
    struct mock *mock = mock_of(self);
    if (caller.turned_away) /* that was the mock's doing, so it is no finding */
        return E_UNSUPPORTED_CALL_SEQUENCE;
    if (!mock->rounds.suspended)
        return refuse(mock, E_UNSUPPORTED_CALL_SEQUENCE, "the runtime is not suspended");
    if (mock->low_mask & MONITOR_SUSPENDS) {
        NOTIFY(mock, RuntimeResumeStarted, mock->profiler);
        NOTIFY(mock, RuntimeResumeFinished, mock->profiler);
        notify_stopped_threads(mock, true);
    }
    mock->rounds.suspended = mock->report->suspended = caller.holds_suspension = false;
    pthread_cond_broadcast(&mock->rounds.changed);
    return S_OK;
}

const struct answer suspension_answers[] = {
    ANSWER(SuspendRuntime, suspend_runtime), ANSWER(ResumeRuntime, resume_runtime), {0}};
