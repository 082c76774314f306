/* ICorProfilerInfo on the event mask, threads and modules; and the lists that it hands out. */
#include "tools/commands/host/linux/answers.h"

#include <unistd.h>

enum { MODULE_ON_DISK = 1, MODULE_PRECOMPILED = 2, MODULE_COLLECTIBLE = 8, MODULE_FLAT = 0x20 };
enum { CORECLR = 2, HANDLE_STEP = 4 };

static hresult get_event_mask2(SELF, uint32_t *low, uint32_t *high) {
    if (!low || !high)
        return E_INVALIDARG;
    *low = mock_of(self)->low_mask;
    *high = mock_of(self)->high_mask;
    return S_OK;
}

static hresult get_event_mask(SELF, uint32_t *low) {
    return get_event_mask2(self, low, &(uint32_t){0});
}

static hresult set_event_mask2(SELF, uint32_t low, uint32_t high) {
    struct mock *mock = mock_of(self);
    if (!mock->initializing && (((low ^ mock->low_mask) & mock->quirks->fixed_low_mask) ||
                                ((high ^ mock->high_mask) & mock->quirks->fixed_high_mask)))
        return refuse(mock, E_FAIL, "it changes a flag that only Initialize may change");
    mock->low_mask = low;
    mock->high_mask = high;
    return S_OK;
}

static hresult set_event_mask(SELF, uint32_t low) {
    return set_event_mask2(self, low, 0);
}

static hresult get_runtime_information(SELF, uint16_t *instance, uint32_t *kind, uint16_t *major,
                                       uint16_t *minor, uint16_t *build, uint16_t *patch,
                                       INFO_TEXT) {
    const struct runtime *runtime = mock_of(self)->scenario->runtime;
    char version[16];
    snprintf(version, sizeof version, "%u.0.0", (unsigned)runtime->major);
    GIVE(instance, 0);
    GIVE(kind, CORECLR);
    GIVE(major, runtime->major);
    GIVE(minor, 0);
    GIVE(build, 0);
    GIVE(patch, 0);
    give_text(version, capacity, needed, text);
    return S_OK;
}

static hresult get_current_thread_id(SELF, clr_id *thread) {
    (void)self;
    if (!caller.thread || !caller.thread->managed)
        return E_NOT_MANAGED_THREAD;
    GIVE(thread, thread_id(caller.thread->thread));
    return S_OK;
}

static hresult get_thread_info(SELF, clr_id id, uint32_t *system_id) {
    const struct real_thread *thread = find_real_thread(mock_of(self), id);
    if (!thread)
        return reject_id(mock_of(self), id, "thread");
    GIVE(system_id, thread->system_id);
    return S_OK;
}

/* On Linux it is a handle of the runtime's own, which a profiler can only keep. */
static hresult get_handle_from_thread(SELF, clr_id id, uintptr_t *handle) {
    const struct real_thread *thread = find_real_thread(mock_of(self), id);
    if (!thread)
        return reject_id(mock_of(self), id, "thread");
    GIVE(handle, ((uintptr_t)thread->thread->number + 1) * HANDLE_STEP);
    return S_OK;
}

static hresult get_thread_app_domain(SELF, clr_id id, clr_id *domain) {
    hresult result = id ? get_thread_info(self, id, NULL) : get_current_thread_id(self, NULL);
    if (result == S_OK)
        GIVE(domain, DOMAIN_ID_VALUE);
    return result;
}

static hresult initialize_current_thread(SELF) {
    (void)self;
    caller.may_sample = true;
    return S_OK;
}

static hresult get_app_domain_info(SELF, clr_id domain, INFO_TEXT, uintptr_t *process) {
    if (domain != DOMAIN_ID_VALUE)
        return reject_id(mock_of(self), domain, "domain");
    give_text("clrhost", capacity, needed, text);
    GIVE(process, (uintptr_t)getpid());
    return S_OK;
}

const struct image *find_image(struct mock *mock, clr_id id, bool as_assembly) {
    uint32_t number = map_get(&mock->images_by_id, id);
    const struct image *image = number == NONE ? NULL : &mock->process->images[number];
    return image && id == (as_assembly ? image->assembly_id : image->id) ? image : NULL;
}

static hresult get_module_info2(SELF, clr_id module, uintptr_t *base, INFO_TEXT, clr_id *assembly,
                                uint32_t *flags) {
    const struct image *image = find_image(mock_of(self), module, false);
    if (!image)
        return reject_id(mock_of(self), module, "module");
    if (!give_text(image->path, capacity, needed, text) && capacity) {
        *text = 0;
        return E_INSUFFICIENT_BUFFER;
    }
    bool precompiled = image->code == CODE_READY_TO_RUN;
    GIVE(base, precompiled ? image->base : mock_of(self)->scenario->target->jit_base);
    GIVE(assembly, image->assembly_id);
    GIVE(flags, MODULE_ON_DISK | (precompiled ? MODULE_PRECOMPILED : MODULE_FLAT) |
                    (image->collectible ? MODULE_COLLECTIBLE : 0U));
    return S_OK;
}

static hresult get_module_info(SELF, clr_id module, uintptr_t *base, INFO_TEXT, clr_id *assembly) {
    return get_module_info2(self, module, base, capacity, needed, text, assembly, NULL);
}

static hresult get_assembly_info(SELF, clr_id assembly, INFO_TEXT, clr_id *domain, clr_id *module) {
    const struct image *image = find_image(mock_of(self), assembly, true);
    if (!image)
        return reject_id(mock_of(self), assembly, "assembly");
    give_text(image->name, capacity, needed, text);
    GIVE(domain, DOMAIN_ID_VALUE);
    GIVE(module, image->id);
    return S_OK;
}

static hresult get_module_metadata(SELF, clr_id module, uint32_t flags, const struct guid *iid,
                                   struct com **metadata) {
    (void)flags;
    const struct image *image = find_image(mock_of(self), module, false);
    if (!image)
        return reject_id(mock_of(self), module, "module");
    return give_metadata(mock_of(self), image, iid, metadata);
}

static struct mock_object *new_list(struct mock *mock, uint32_t room) {
    struct mock_object *list = allocate(1, sizeof *list, mock->error);
    if (!list)
        return NULL;
    *list = new_object(mock, INTERFACE_LIST, NULL);
    if (ARRAY_RESERVE(&list->ids, (uint64_t)room + 1, mock->error))
        return list;
    free(list);
    return NULL;
}

/* A sampler that lists the threads before it suspends them gets those of the round to come. */
static hresult enum_threads(SELF, struct com **threads) {
    struct mock *mock = mock_of(self);
    caller.listed_too_soon = begin_rest(mock) && !finish_rest(mock, HELD_IN_CALL);
    struct mock_object *list = threads ? new_list(mock, mock->managed_thread_count) : NULL;
    if (!list)
        return threads ? E_OUTOFMEMORY : E_INVALIDARG;
    for (uint32_t i = 0; i < mock->managed_thread_count; i++)
        list->ids.items[list->ids.count++] =
            thread_id(mock->threads[mock->managed_threads[i]].thread);
    *threads = &list->com;
    return S_OK;
}

static hresult enum_modules(SELF, struct com **modules) {
    struct mock *mock = mock_of(self);
    uint32_t count = mock->process->image_count;
    struct mock_object *list = modules ? new_list(mock, count) : NULL;
    if (!list)
        return modules ? E_OUTOFMEMORY : E_INVALIDARG;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = (i + count - 1) % count; /* the core library comes first */
        if (mock->modules[number].visible)
            list->ids.items[list->ids.count++] = mock->process->images[number].id;
    }
    *modules = &list->com;
    return S_OK;
}

const struct answer runtime_answers[] = {ANSWER(GetEventMask, get_event_mask),
                                         ANSWER(GetEventMask2, get_event_mask2),
                                         ANSWER(SetEventMask, set_event_mask),
                                         ANSWER(SetEventMask2, set_event_mask2),
                                         ANSWER(GetRuntimeInformation, get_runtime_information),
                                         ANSWER(GetCurrentThreadID, get_current_thread_id),
                                         ANSWER(GetThreadInfo, get_thread_info),
                                         ANSWER(GetHandleFromThread, get_handle_from_thread),
                                         ANSWER(GetThreadAppDomain, get_thread_app_domain),
                                         ANSWER(InitializeCurrentThread, initialize_current_thread),
                                         ANSWER(GetAppDomainInfo, get_app_domain_info),
                                         ANSWER(GetModuleInfo, get_module_info),
                                         ANSWER(GetModuleInfo2, get_module_info2),
                                         ANSWER(GetAssemblyInfo, get_assembly_info),
                                         ANSWER(GetModuleMetaData, get_module_metadata),
                                         ANSWER(EnumThreads, enum_threads),
                                         ANSWER(EnumModules, enum_modules),
                                         {0}};

static hresult next(SELF, uint32_t wanted, clr_id *ids, uint32_t *fetched) {
    struct mock_object *list = object_of(self);
    if ((!fetched && wanted > 1) || (!ids && wanted))
        return E_INVALIDARG;
    uint32_t count = (uint32_t)min_u64(wanted, list->ids.count - list->position);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = list->ids.items[list->position++];
    GIVE(fetched, count);
    return count < wanted ? S_FALSE : S_OK;
}

static hresult skip(SELF, uint32_t count) {
    struct mock_object *list = object_of(self);
    uint32_t skipped = (uint32_t)min_u64(count, list->ids.count - list->position);
    list->position += skipped;
    return skipped < count ? S_FALSE : S_OK;
}

static hresult reset(SELF) {
    object_of(self)->position = 0;
    return S_OK;
}

static hresult clone_list(SELF, struct com **copy) {
    const struct mock_object *list = object_of(self);
    struct mock_object *twin = copy ? new_list(list->mock, list->ids.count) : NULL;
    if (!twin)
        return copy ? E_OUTOFMEMORY : E_INVALIDARG;
    for (uint32_t i = 0; i < list->ids.count; i++)
        twin->ids.items[twin->ids.count++] = list->ids.items[i];
    *copy = &twin->com;
    return S_OK;
}

static hresult get_count(SELF, uint32_t *count) {
    GIVE(count, object_of(self)->ids.count - object_of(self)->position);
    return count ? S_OK : E_INVALIDARG;
}

const struct answer list_answers[] = {ANSWER(Next, next),          ANSWER(Skip, skip),
                                      ANSWER(Reset, reset),        ANSWER(Clone, clone_list),
                                      ANSWER(GetCount, get_count), {0}};
