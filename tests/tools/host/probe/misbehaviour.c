/* What bad profilers do. */
#include "tests/tools/host/probe/probe.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static const char *mode;
static clr_id first_thread, ended_thread;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is(const char *name) {
    return strcmp(mode, name) == 0;
}

enum { FORCE_GC = 28, BEYOND_THE_LAST = 120 };

static hresult compiled(SELF, clr_id function, hresult status, int32_t safe) {
    (void)self, (void)status, (void)safe;
    CALL(IsFunctionDynamic, info, function, &(int32_t){0});
    if (is("crash")) {
        signal(SIGSEGV, SIG_DFL); /* a sanitizer would turn it into an exit */
        raise(SIGSEGV);
    }
    if (is("exit"))
        _exit(3);
    if (is("hang")) {
        pid_t child = fork();
        if (child > 0)
            printf("%d %d\n", (int)getpid(), (int)child);
        for (;;)
            pause();
    }
    if (is("misuse")) {

        ((AddRef_method *)info->table[FORCE_GC])(info);
        ((AddRef_method *)info->table[BEYOND_THE_LAST])(info);
        CALL(DoStackSnapshot, info, first_thread, NULL, 0, NULL, NULL, 0);
    }
    if (is("locking") && strcmp(function_name(function).letters, "Generated") == 0) {
        pthread_mutex_lock(&lock);
        pthread_mutex_unlock(&lock);
    }
    return S_OK;
}

static hresult thread_created(SELF, clr_id thread) {
    (void)self;
    first_thread = first_thread ? first_thread : thread;
    return S_OK;
}

static hresult thread_destroyed(SELF, clr_id thread) {
    (void)self;
    ended_thread = thread;
    return S_OK;
}

static hresult shut_down(SELF) {
    (void)self;
    if (is("stale"))
        CALL(GetThreadInfo, info, ended_thread, &(uint32_t){0});
    return S_OK;
}

/* Holds a lock that a callback needs, all the while that it waits in SuspendRuntime. */
static void *sample_under_lock(void *unused) {
    for (;;) {
        pthread_mutex_lock(&lock);
        CALL(SuspendRuntime, info);
        CALL(ResumeRuntime, info);
        pthread_mutex_unlock(&lock);
        usleep(1000);
    }
    return unused;
}

hresult start_misbehaviour(com_slot *table, const char *name) {
    mode = name;
    table[JITCompilationFinished_slot] = (com_slot)compiled;
    table[DynamicMethodJITCompilationFinished_slot] = (com_slot)compiled;
    table[ThreadCreated_slot] = (com_slot)thread_created;
    table[ThreadDestroyed_slot] = (com_slot)thread_destroyed;
    table[Shutdown_slot] = (com_slot)shut_down;
    CALL(SetEventMask, info,
         MONITOR_JIT_COMPILATION | MONITOR_THREADS | (uint32_t)setting("PROBE_LOW"));
    if (is("locking"))
        pthread_create(&(pthread_t){0}, NULL, sample_under_lock, NULL);
    if (is("decline"))
        ((AddRef_method *)info->table[FORCE_GC])(info);
    return is("decline") ? E_FAIL : S_OK;
}
