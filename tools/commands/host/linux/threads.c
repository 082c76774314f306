/* The real threads. Each waits for a byte on its socket, does what it is told, and answers with a
 * byte. It does that on top of the scenario's frames, so that whatever walks its stack finds them.
 */
#include "tools/commands/host/linux/mock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    OWN_STACK_BYTES = 128 << 10,    /* above the scenario's frames, for the loop in this file */
    PROFILER_STACK_BYTES = 8 << 20, /* below them */
    LARGEST_FRAME_BYTES = 0x100,    /* with what on-stack replacement leaves behind */
    DEEPEST_STACK = 1 << 20,        /* frames; for a raised --limit */
    PATIENCE_MILLISECONDS = 100,
    WAITS_BEFORE_WAKING = 10,
};

_Thread_local struct caller caller;

/* Goes to `ip` with that stack, and comes back when the code there jumps to rbx. That code is one
 * of two kinds (native_code.c). One calls `function(first)`. The other writes the byte at `second`
 * to the descriptor `first`, and then waits to read one. */
void host_enter_stack(uint64_t sp, uint64_t bp, uint64_t ip, uint64_t first, void *second,
                      void (*function)(struct real_thread *));
__asm__(".pushsection .text\n"
        ".globl host_enter_stack; .hidden host_enter_stack\n" /* LTO may move its callers */
        ".type host_enter_stack, @function\n"
        "host_enter_stack:\n"
        "    push %rbp; push %rbx; push %r12; push %r13\n"
        "    mov %rsp, %r12\n"
        "    mov %rdi, %rsp; mov %rsi, %rbp; mov %rdx, %r11\n"
        "    mov %rcx, %rdi; mov %r8, %rsi; mov %r9, %r13\n"
        "    mov $1, %edx; mov $1, %eax\n" /* one byte; SYS_write */
        "    lea 1f(%rip), %rbx\n"
        "    jmp *%r11\n"
        "1:  mov %r12, %rsp\n"
        "    pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size host_enter_stack, . - host_enter_stack\n"
        ".popsection\n");

static void send_byte(int socket) {
    while (send(socket, "", 1, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

static void receive_byte(int socket) {
    char byte = 0;
    while (read(socket, &byte, 1) < 0 && errno == EINTR)
        continue;
}

static void do_job(struct real_thread *self) {
    self->job(self->mock, self->subject);
}

/* Carries out one order, answers, and waits for the next. False if it was the last. */
static bool obey(struct real_thread *self) {
    struct mock *mock = self->mock;
    pthread_mutex_lock(&mock->lock);
    bool going_on = self->order != ORDER_QUIT, ready = going_on && lay_out_stack(self);
    struct laid_frame leaf = ready ? ARRAY_LAST(&self->frames) : (struct laid_frame){0};
    bool parks = self->parked = ready && self->order == ORDER_PARK;
    if (ready && !parks)
        host_enter_stack(leaf.sp, leaf.bp, leaf.ip, (uintptr_t)self, NULL, do_job);
    pthread_mutex_unlock(&mock->lock);
    if (parks) {
        host_enter_stack(leaf.sp, leaf.bp, leaf.ip, (uint64_t)self->far_end, &(char){0}, NULL);
    } else if (going_on) {
        send_byte(self->far_end);
        receive_byte(self->far_end);
    }
    return going_on;
}

static void *serve(void *argument) {
    struct real_thread *self = caller.thread = argument;
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    self->system_id = (uint32_t)syscall(SYS_gettid);
    self->stack_top = align_up((uintptr_t)__builtin_frame_address(0) - OWN_STACK_BYTES, CELL_SIZE);
    receive_byte(self->far_end);
    while (obey(self))
        continue;
    return NULL;
}

static bool start_thread(struct mock *mock, const struct thread *thread) {
    struct real_thread *real = &mock->threads[thread->number];
    uint64_t depth = min_u64(bounds_limit(mock->machine->bounds, LIMIT_DEPTH), DEEPEST_STACK);
    int ends[2];
    int cause = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (!cause) {
        *real = (struct real_thread){
            .mock = mock, .thread = thread, .near_end = ends[0], .far_end = ends[1]};
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, PROFILER_STACK_BYTES + depth * LARGEST_FRAME_BYTES);
        cause = pthread_create(&real->handle, &attributes, serve, real);
        pthread_attr_destroy(&attributes);
    }
    real->started = !cause;
    return real->started ||
           fail(mock->error, FAILURE_LIMIT, "cannot start another thread: %s", strerror(cause));
}

/* A sampler may have a lock of its own while it is held, and a callback may need that lock. So when
 * a callback is slow, samplers are sent away empty-handed; one that is asleep, only much later. */
static void give_order(struct real_thread *real) {
    struct mock *mock = real->mock;
    send_byte(real->near_end);
    uint32_t waits = 0; /* for one and the same callback */
    for (bool answered = false; !answered;) {
        uint64_t callbacks = mock->report->callbacks;
        pthread_mutex_unlock(&mock->lock);
        answered = poll(&(struct pollfd){.fd = real->near_end, .events = POLLIN}, 1,
                        PATIENCE_MILLISECONDS) > 0;
        pthread_mutex_lock(&mock->lock);
        waits = callbacks == mock->report->callbacks ? waits + 1 : 1;
        if (!answered && mock->report->open_callbacks)
            dismiss_samplers(mock, waits % WAITS_BEFORE_WAKING ? HELD_IN_CALL : HELD_ASLEEP);
    }
    receive_byte(real->near_end);
}

void run_on(struct mock *mock, const struct thread *thread, mock_job *job, const void *subject) {
    struct real_thread *real = &mock->threads[thread->number];
    if (failed(mock->error) || (!real->started && !start_thread(mock, thread)))
        return;
    real->order = ORDER_JOB;
    real->job = job;
    real->subject = subject;
    give_order(real);
    await_resumption(mock);
}

static uint32_t managed_threads_before(const struct mock *mock, uint32_t number) {
    uint32_t before = 0;
    FIND_BOUNDARY(before, mock->managed_thread_count, i, mock->managed_threads[i] < number);
    return before;
}

uint32_t next_managed_thread(const struct mock *mock, uint32_t from) {
    uint32_t position = managed_threads_before(mock, from);
    return position < mock->managed_thread_count ? mock->managed_threads[position] : NONE;
}

static void add_managed_thread(struct mock *mock, uint32_t number) {
    uint32_t position = managed_threads_before(mock, number);
    uint32_t *place = &mock->managed_threads[position];
    memmove(place + 1, place, (mock->managed_thread_count++ - position) * sizeof *place);
    *place = number;
    mock->threads[number].managed = true;
}

static void remove_managed_thread(struct mock *mock, uint32_t number) {
    uint32_t position = managed_threads_before(mock, number);
    uint32_t *place = &mock->managed_threads[position];
    memmove(place, place + 1, (--mock->managed_thread_count - position) * sizeof *place);
    mock->threads[number].managed = false;
}

static void announce_thread(struct mock *mock, const void *subject) {
    const struct thread *thread = subject;
    add_managed_thread(mock, thread->number);
    if (!(mock->low_mask & MONITOR_THREADS))
        return;
    NOTIFY(mock, ThreadCreated, mock->profiler, thread_id(thread));
    NOTIFY(mock, ThreadAssignedToOSThread, mock->profiler, thread_id(thread),
           caller.thread->system_id);
    struct buffer name = {.error = mock->error};
    if (thread->name && thread->role != THREAD_SYSTEM)
        buffer_utf16(&name, thread->name);
    if (name.size && !failed(mock->error))
        NOTIFY(mock, ThreadNameChanged, mock->profiler, thread_id(thread),
               (uint32_t)(name.size / 2 - 1), (const utf16 *)(void *)name.data);
    buffer_release(&name);
}

void run_managed(struct mock *mock, const struct thread *thread, mock_job *job,
                 const void *subject) {
    if (!mock->threads[thread->number].managed)
        run_on(mock, thread, announce_thread, thread);
    if (job)
        run_on(mock, thread, job, subject);
}

void park_threads(struct mock *mock) {
    for (uint32_t i = next_managed_thread(mock, 0); i != NONE;
         i = next_managed_thread(mock, i + 1)) {
        struct real_thread *real = &mock->threads[i];
        if (real == caller.thread ||
            (real->parked && real->parked_version == real->thread->stack_version))
            continue;
        real->order = ORDER_PARK;
        real->parked_version = real->thread->stack_version;
        give_order(real);
    }
}

static void announce_end(struct mock *mock, const void *thread) {
    if (mock->low_mask & MONITOR_THREADS)
        NOTIFY(mock, ThreadDestroyed, mock->profiler, thread_id(thread));
}

void end_thread(struct mock *mock, const struct thread *thread) {
    struct real_thread *real = &mock->threads[thread->number];
    if (!real->managed)
        return;
    run_on(mock, thread, announce_end, thread);
    remove_managed_thread(mock, thread->number);
    real->started = false;
    real->order = ORDER_QUIT;
    send_byte(real->near_end);
    pthread_mutex_unlock(&mock->lock);
    pthread_join(real->handle, NULL);
    pthread_mutex_lock(&mock->lock);
    close(real->near_end);
    close(real->far_end);
    ARRAY_RELEASE(&real->frames);
    forget_exceptions(real);
}

struct real_thread *find_real_thread(struct mock *mock, clr_id id) {
    uint64_t number = (id - THREAD_IDS) / ID_SPACING;
    bool known = id % ID_SPACING == 0 && number < mock->machine->thread_count &&
                 mock->threads[number].managed;
    return known ? &mock->threads[number] : NULL;
}
