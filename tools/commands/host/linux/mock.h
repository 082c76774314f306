/* The mock runtime, which lives in the child process and is never freed: the profiler may call it
 * until the process ends.
 *
 * The machine runs on the child's first thread. Each of its threads has a real one, on whose stack
 * the scenario's frames are laid out, and which makes that thread's callbacks. One lock guards
 * everything. It is held while the machine runs and while a call is answered, and never while the
 * profiler's code runs. Include this first: it asks for the GNU extensions. */
#ifndef TOOLS_COMMANDS_HOST_LINUX_MOCK_H
#define TOOLS_COMMANDS_HOST_LINUX_MOCK_H

#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include <pthread.h>

#include "generator/events/session.h"
#include "generator/machine/happening.h"
#include "spec/base/text.h"
#include "tools/commands/host/host.h"
#include "tools/commands/host/linux/interfaces.h"
#include "tools/commands/host/linux/types.h"

/* Only an ObjectID is an address. The ids of functions and modules are the machine's. */
#define DOMAIN_ID_VALUE UINT64_C(0x2E0000001000)
#define PROVIDER_IDS UINT64_C(0x2E0000002000)
#define THREAD_IDS UINT64_C(0x2E1000000000)
#define CLASS_IDS UINT64_C(0x2E2000000000)
#define DECLARATION_IDS UINT64_C(0x2E3000000000)
#define HANDLE_IDS UINT64_C(0x2E4000000000)
enum { ID_SPACING = 0x40, SMALLEST_OBJECT = 24 };

/* A frame as it lies in a real thread's stack. */
struct laid_frame {
    const struct function *function; /* NULL for the runtime's own native code */
    uint64_t ip, sp, bp;
    bool left_behind; /* by on-stack replacement */
};

/* Objects that are alike, one after the other. They last until the next collection. */
struct object_batch {
    uint64_t first, count, size;
    uint32_t type;
    enum heap heap;
};

/* An exception on its way to its catcher. */
struct flight {
    struct object_batch object;
    /* Of the frames that are not yet unwound, from the catcher's on; NULL if one is not walked. */
    ARRAY(const struct function *) functions;
    uint32_t depth; /* of the last of those, in the thread's stack */
    bool entered;   /* the unwinding of the last has been reported to begin */
};

struct mock;
typedef void mock_job(struct mock *mock, const void *subject);

struct real_thread {
    struct mock *mock;
    const struct thread *thread;
    pthread_t handle;
    int near_end, far_end; /* of the socket pair over which it is told to act, and answers */
    uint32_t system_id;
    bool started, managed; /* it exists; the profiler can know of it */
    enum { ORDER_JOB, ORDER_PARK, ORDER_QUIT } order;
    mock_job *job;
    const void *subject;
    bool parked;
    uint64_t parked_version;
    uint64_t stack_top;
    ARRAY(struct laid_frame) frames; /* root first; current during a job and while it is parked */
    uint64_t context_left;           /* bytes of its allocation context */
    struct flight flight;
    ARRAY(struct flight) handled; /* by each handler that is running, outermost first */
};

/* What is known of the thread that is running. */
struct caller {
    struct real_thread *thread;        /* NULL on a thread of the profiler's own */
    uint32_t callbacks;                /* that it is inside */
    const struct session_event *event; /* that it is being given; or NULL */
    bool in_snapshot, holds_suspension;
    bool may_sample, has_sampled; /* it has made a call that samplers make; it has taken a round */
    /* It was sent away from SuspendRuntime; or from EnumThreads, so that its list will be stale. */
    bool turned_away, listed_too_soon;
};
extern _Thread_local struct caller caller;

enum interface_kind { INTERFACE_INFO, INTERFACE_LIST, INTERFACE_METADATA, INTERFACE_ASSEMBLY };

/* What the profiler holds a pointer to. */
struct mock_object {
    struct com com;
    struct mock *mock;
    enum interface_kind kind;
    const struct image *image; /* of metadata */
    /* A list of threads or modules is freed by its last Release. */
    uint32_t references, position;
    ARRAY(clr_id) ids;
};

struct mock_module {
    struct mock_object metadata, assembly;
    bool visible;       /* EnumModules lists it */
    uint64_t load_bias; /* of a native library: its real addresses less the machine's */
};

struct code_entry {
    struct extent extent;
    const struct body *body;
};

struct object_handle {
    struct object_batch object; /* a batch of one, whose `first` is 0 once it is collected */
    uint32_t kind;              /* 0 once it is destroyed */
};

struct objects {
    uint64_t kept_from, next, end;      /* addresses in the heap */
    ARRAY(struct object_batch) batches; /* by address */
    ARRAY(struct object_handle) handles;
    struct object_batch latest; /* what the last allocation step made; it may have no address */
};

/* Where a sampler waits for the next round. */
enum hold { HELD_IN_CALL, HELD_ASLEEP, HOLD_COUNT };

struct rounds {
    pthread_cond_t changed;
    uint32_t suspending; /* threads that wait inside SuspendRuntime */
    uint32_t resting;    /* threads that have taken a round, and wait elsewhere for the next */
    uint64_t dismissals[HOLD_COUNT]; /* each rises to send away those that are held there */
    bool offered, suspended, closed;
};

/* A file that a call of each round names. It takes every buffer that is saved under that name. */
struct gathered_file {
    const char *path;
    struct buffer bytes;
};

struct mock {
    const struct host_settings *settings;
    struct host_report *report;
    struct error *error;
    const struct profiling_quirks *quirks; /* those of the scenario's runtime */
    struct scenario *scenario;
    struct machine *machine;
    const struct process *process;
    const char *folder; /* for the native libraries */
    struct arena arena;
    pthread_mutex_t lock;

    void *library;
    struct com *profiler;
    uint32_t callback_slots; /* in the newest interface that it has */
    bool initializing;
    uint32_t low_mask, high_mask;
    struct mock_object info;
    const char *call; /* the one being answered */

    struct real_thread *threads;
    uint32_t *managed_threads; /* the numbers of those that are `managed`, in rising order */
    uint32_t managed_thread_count;
    struct rounds rounds;
    uint64_t runtime_code; /* where the stand-in for libcoreclr.so has its first function */
    struct mock_module *modules;
    struct map images_by_id, functions_by_id;
    ARRAY(struct code_entry) code; /* by address */
    struct types types;
    struct objects objects;
    const struct lock *contended; /* the last that a thread had to wait for */
    clr_id *lock_objects;         /* for each of the scenario's locks; 0 until it is needed */
    struct event_pipe *event_pipe;
    ARRAY(struct gathered_file) gathered;
};

/* player.c. Runs in the child, and returns when the scenario is over. */
void mock_run(const struct scenario *scenario, const struct host_settings *settings,
              const struct bounds *bounds, const char *folder, struct host_report *report);

/* profiler.c: the library. The first two are jobs. */
void load_profiler(struct mock *mock, const void *unused);
void shut_down_profiler(struct mock *mock, const void *unused);
com_slot find_export(struct mock *mock, const char *name);
void leave_for_profiler(struct mock *mock, const char *name);
void return_from_profiler(struct mock *mock);
void begin_callback(struct mock *mock, const char *name);
hresult end_callback(struct mock *mock, hresult result);

/* Makes a callback, if the profiler's interface has it. The first argument is mock->profiler. */
#define NOTIFY(mock, name, ...)                                                                    \
    (name##_slot < (mock)->callback_slots                                                          \
         ? (begin_callback(mock, #name), end_callback(mock, CALL(name, __VA_ARGS__)))              \
         : S_OK)

/* exports.c. */
bool begin_gathering(struct mock *mock);
void call_exports(struct mock *mock, enum call_moment moment);
void save_gathered(struct mock *mock);

/* threads.c. */
static inline clr_id thread_id(const struct thread *thread) {
    return THREAD_IDS + (uint64_t)thread->number * ID_SPACING;
}

/* Has a real thread do a job on top of its frames, and waits for that. */
void run_on(struct mock *mock, const struct thread *thread, mock_job *job, const void *subject);
/* The same, once the profiler has been told of the thread. `job` may be NULL. */
void run_managed(struct mock *mock, const struct thread *thread, mock_job *job,
                 const void *subject);
void park_threads(struct mock *mock);

/* The first thread from that number on that is `managed`, or NONE. */
uint32_t next_managed_thread(const struct mock *mock, uint32_t from);
void end_thread(struct mock *mock, const struct thread *thread);
struct real_thread *find_real_thread(struct mock *mock, clr_id id);

/* stacks.c. */
bool lay_out_stack(struct real_thread *thread);
uint64_t real_address(const struct mock *mock, const struct machine_frame *frame);

/* The runtime's own walks pass over a method with no metadata, and those that dispatch exceptions.
 */
static inline bool is_walked(const struct function *function) {
    return !is_native(function) && !function->dynamic &&
           !(function->role == ROLE_RUNTIME && text_equal(function->type, "System.Runtime.EH"));
}

/* rounds.c: the scenario's side. */
void offer_round(struct mock *mock);
void await_resumption(struct mock *mock);
void dismiss_samplers(struct mock *mock, enum hold hold);
void close_rounds(struct mock *mock);

/* The sampler's side. begin_rest is false if the calling thread is not to be held now; otherwise
 * one of the next two must follow. The last two wait for an offer, and are false if none came. */
bool begin_rest(struct mock *mock);
void cancel_rest(struct mock *mock);
bool finish_rest(struct mock *mock, enum hold hold);
bool take_round(struct mock *mock);

/* sleeps.c. Call it once the library is loaded. */
void watch_sleeps(struct mock *mock);

/* images.c. */
void map_image_headers(struct mock *mock, const struct image *image);

/* native_code.c. Every 16 bytes of a native function hold code that parks a thread there. */
enum { CELL_SIZE = 16, NATIVE_FRAME_BYTES = 0x20 };
enum { RUNTIME_ROOT = 0, RUNTIME_WAIT = CELL_SIZE, RUNTIME_CALL = 2 * CELL_SIZE };
bool load_runtime_library(struct mock *mock);
bool load_native_library(struct mock *mock, const struct image *image);

/* code.c: modules and functions. */
extern const struct sink_type code_sink;
const struct body *body_at(const struct mock *mock, uint64_t ip);
void announce_class(struct mock *mock, uint32_t type);

/* heap.c: allocations and collections. */
extern const struct sink_type heap_sink;
/* The class of what a happening allocates or throws, once the profiler has been told of it. */
uint32_t load_class_of(struct mock *mock, const struct happening *happening);

/* exceptions.c. */
extern const struct sink_type exception_sink;
void forget_exceptions(struct real_thread *thread);

/* objects.c. place_objects gives a batch its addresses. Before the profiler is told of one of its
 * objects, reach it or construct it; only the second writes its header. */
bool place_objects(struct mock *mock, struct object_batch *batch);
clr_id reach_object(struct mock *mock, const struct object_batch *batch, uint64_t index);
clr_id construct_object(struct mock *mock, const struct object_batch *batch, uint64_t index);
uint64_t batch_extent(const struct object_batch *batch);
const struct object_batch *find_object(const struct mock *mock, clr_id object);
bool keep_object(struct mock *mock, const struct object_batch *object); /* through collections */
void collect_objects(struct mock *mock, uint32_t generation);

/* payloads.c. */
void use_real_ids(struct mock *mock, const struct session_event *event, struct buffer *payload);

/* event_pipe.c. Add it after the other sinks. */
bool event_pipe_add(struct mock *mock);
void announce_providers(struct mock *mock, const void *unused);

static inline clr_id class_id(uint32_t type) {
    return CLASS_IDS + (uint64_t)type * ID_SPACING;
}

#endif
