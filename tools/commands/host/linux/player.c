/* Sets the mock up, and plays the life of the process and of its threads. */
#include "tools/commands/host/linux/mock.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>

#include "tools/commands/host/linux/answers.h"

/* Where managed code goes if that is free, which keeps its addresses the same in every run. */
#define USUAL_CODE_ADDRESS UINT64_C(0x2F0000000000)
static void on_boot(void *context, const struct machine *machine, const struct happening *boot) {
    (void)machine;
    run_on(context, boot->thread, load_profiler, NULL);
    run_managed(context, boot->thread, announce_providers, NULL);
}

static void announce_domain(struct mock *mock, const void *unused) {
    (void)unused;
    /* The runtime reports its one domain twice. */
    for (int i = 0; i < 2 && (mock->low_mask & MONITOR_APPDOMAIN_LOADS); i++) {
        NOTIFY(mock, AppDomainCreationStarted, mock->profiler, DOMAIN_ID_VALUE);
        NOTIFY(mock, AppDomainCreationFinished, mock->profiler, DOMAIN_ID_VALUE, S_OK);
    }
}

/* Start-up ends once the core library is loaded. */
static void on_image_load(void *context, const struct machine *machine,
                          const struct happening *load) {
    (void)machine;
    if (load->image->module)
        return;
    run_managed(context, load->thread->process->finalizer, NULL, NULL);
    run_managed(context, load->thread, announce_domain, NULL);
    call_exports(context, CALL_AT_START);
}

/* The runtime learns of a thread that native code started when it first calls managed code. */
static void on_thread_start(void *context, const struct machine *machine,
                            const struct happening *start) {
    const struct scenario *scenario = machine->scenario;
    const struct thread_group *group = start->thread->group;
    if (!group || scenario->modules[scenario->methods[group->method].module].code != CODE_NATIVE)
        run_managed(context, start->thread, NULL, NULL);
}

static void on_thread_end(void *context, const struct machine *machine,
                          const struct happening *end) {
    (void)machine;
    end_thread(context, end->thread);
}

static void on_samples_end(void *context, const struct machine *machine,
                           const struct happening *round) {
    (void)machine, (void)round;
    offer_round(context);
    call_exports(context, CALL_EACH_ROUND);
}

static void on_exit_process(void *context, const struct machine *machine,
                            const struct happening *end) {
    (void)machine;
    struct mock *mock = context;
    close_rounds(mock);
    call_exports(mock, CALL_AT_END);
    save_gathered(mock);
    run_managed(mock, end->thread, shut_down_profiler, NULL);
}

static void on_kill(void *context, const struct machine *machine, const struct happening *end) {
    (void)machine, (void)end;
    ((struct mock *)context)->report->killed = true;
    save_gathered(context);
}

/* The machine lays its code out in memory that can really be read, whatever the scenario says of
 * addresses. What a trace would lose does not concern a profiler. */
static bool adapt_scenario(struct mock *mock, const struct scenario *original) {
    void *code = mmap(address_as_pointer(USUAL_CODE_ADDRESS), 2 * (size_t)CODE_REGION_SIZE,
                      PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (code == MAP_FAILED)
        return fail(mock->error, FAILURE_MEMORY, "cannot map memory for code: %s", strerror(errno));
    struct scenario *scenario = arena_copy(&mock->arena, original, sizeof *original, mock->error);
    struct target *target = arena_copy(&mock->arena, original->target, sizeof *target, mock->error);
    struct method *methods = arena_copy(&mock->arena, original->methods,
                                        original->method_count * sizeof *methods, mock->error);
    if (!scenario || !target || !methods)
        return false;
    target->jit_base = (uintptr_t)code;
    target->image_base = target->jit_base + CODE_REGION_SIZE;
    for (uint32_t i = 0; i < original->method_count; i++) {
        methods[i].address = 0;
        methods[i].size = align_up(methods[i].size, CELL_SIZE);
    }
    scenario->target = target;
    scenario->methods = methods;
    scenario->trace.drop_count = 0;
    scenario->trace.format = FORMAT_NETTRACE_4;
    scenario->trace.unsampled = false;
    scenario->trace.loads = true;
    scenario->trace.rundown = false;
    mock->scenario = scenario;
    return true;
}

static bool build_machine(struct mock *mock, const struct bounds *bounds) {
    static const struct sink_type life_sink = {.on = {[HAPPENED_BOOT] = on_boot,
                                                      [HAPPENED_IMAGE_LOAD] = on_image_load,
                                                      [HAPPENED_THREAD_START] = on_thread_start,
                                                      [HAPPENED_THREAD_END] = on_thread_end,
                                                      [HAPPENED_SAMPLES_END] = on_samples_end,
                                                      [HAPPENED_EXIT] = on_exit_process,
                                                      [HAPPENED_KILL] = on_kill}};
    struct machine *machine = machine_create(mock->scenario, bounds, mock->error);
    if (!machine)
        return false;
    mock->machine = machine;
    mock->process = &machine->processes[0];
    mock->threads =
        arena_array(&mock->arena, machine->thread_count, sizeof *mock->threads, mock->error);
    mock->managed_threads = arena_array(&mock->arena, machine->thread_count,
                                        sizeof *mock->managed_threads, mock->error);
    mock->modules =
        arena_array(&mock->arena, mock->process->image_count, sizeof *mock->modules, mock->error);
    mock->lock_objects =
        arena_array(&mock->arena, mock->scenario->lock_count, sizeof(clr_id), mock->error);
    return !failed(mock->error) && types_start(&mock->types, machine) &&
           machine_add_sink(machine, &code_sink, mock) &&
           machine_add_sink(machine, &heap_sink, mock) &&
           machine_add_sink(machine, &exception_sink, mock) &&
           machine_add_sink(machine, &life_sink, mock) && event_pipe_add(mock);
}

void mock_run(const struct scenario *scenario, const struct host_settings *settings,
              const struct bounds *bounds, const char *folder, struct host_report *report) {
    static struct mock mock = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
                               .rounds.changed = PTHREAD_COND_INITIALIZER};
    mock.settings = settings;
    mock.report = report;
    mock.error = &report->error;
    mock.quirks = scenario->runtime->profiling;
    mock.folder = folder;
    mock.info = new_object(&mock, INTERFACE_INFO, NULL);
    /* The profiler's signals are for the threads that it knows. */
    sigset_t profiling;
    sigemptyset(&profiling);
    sigaddset(&profiling, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &profiling, NULL);
    pthread_mutex_lock(&mock.lock);
    if (adapt_scenario(&mock, scenario) && build_machine(&mock, bounds) && begin_gathering(&mock) &&
        load_runtime_library(&mock)) {
        machine_run(mock.machine);
        report->now = mock.machine->now;
    }
    pthread_mutex_unlock(&mock.lock);
}
