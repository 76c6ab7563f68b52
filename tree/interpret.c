#include "tree/interpret.h"

struct named_thread {
    uint32_t name;
    long id;
    size_t index;
};

static int compare_named_threads(const void *left, const void *right)
{
    const struct named_thread *a = left, *b = right;
    return a->name != b->name ? (a->name > b->name) - (a->name < b->name) : (a->id > b->id) - (a->id < b->id);
}

/* Threads of one name are told apart by creation order, which repeats from run to run as ids do not. */
static void number_namesakes(struct interpreter *interpreter)
{
    size_t count = interpreter->survey->threads.count;
    struct named_thread *threads = memory_zeroed(count, sizeof *threads);
    for (size_t i = 0; i < count; i++)
        threads[i] =
            (struct named_thread){interpreter->thread_names[i], interpreter->survey->threads.items[i].id, i};
    memory_sort(threads, count, sizeof *threads, compare_named_threads);
    for (size_t i = 1, first = 0; i < count; i++) {
        if (threads[i].name != threads[first].name) {
            first = i;
            continue;
        }
        const char *name = catalog_text(interpreter->catalog, threads[i].name);
        char *numbered = text_format("%.*s (%zu)]", (int)strlen(name) - 1, name, i - first + 1);
        interpreter->thread_names[threads[i].index] = catalog_plain_name(interpreter->catalog, numbered);
        free(numbered);
    }
    free(threads);
}

static void name_threads(struct interpreter *interpreter)
{
    struct catalog *catalog = interpreter->catalog;
    bool each = interpreter->options.threads == THREADS_EACH;
    interpreter->thread_names = memory_zeroed(interpreter->survey->threads.count, sizeof(uint32_t));
    uint32_t *name = interpreter->thread_names;
    ARRAY_EACH (thread, interpreter->survey->threads) {
        if (each && catalog->options->exact)
            *name++ = catalog_frame_name(catalog, thread->spelling, FORM_NOT_JVM);
        else if (thread->identity.name)
            *name++ = catalog_thread_name(catalog, thread->identity.name, false);
        else
            *name++ = catalog_thread_name(catalog, thread->name, !each);
    }
    if (each)
        number_namesakes(interpreter);
}

/* Pools are judged whole, so that a file reads the same with its threads apart or merged. */
static void find_listeners(struct interpreter *interpreter)
{
    const struct survey *survey = interpreter->survey;
    struct member {
        uint32_t pool, thread;
    } *members = memory_zeroed(survey->threads.count, sizeof *members);
    for (uint32_t i = 0; i < survey->threads.count; i++) {
        const struct surveyed_thread *thread = &survey->threads.items[i];
        const char *name = thread->identity.name ? thread->identity.name : thread->name;
        members[i] = (struct member){catalog_thread_name(interpreter->catalog, name, true), i};
    }
    memory_sort(members, survey->threads.count, sizeof *members, memory_compare_ids);
    interpreter->listeners = memory_zeroed(survey->threads.count, sizeof *interpreter->listeners);
    for (size_t first = 0, end = 0; first < survey->threads.count;) {
        double weight = 0, held_up = 0;
        for (; end < survey->threads.count && members[end].pool == members[first].pool; end++) {
            weight += survey->threads.items[members[end].thread].weight;
            held_up += survey->threads.items[members[end].thread].held_up;
        }
        for (; first < end; first++)
            interpreter->listeners[members[first].thread] = held_up >= 0.9 * weight;
    }
    free(members);
}

void interpreter_start(struct interpreter *interpreter, struct catalog *catalog, const struct survey *survey,
                       struct form form, struct stack_options options)
{
    *interpreter = (struct interpreter){
        .catalog = catalog,
        .survey = survey,
        .form = form,
        .options = options,
        .cursor = cursor_start(catalog, survey->run),
    };
    if (survey->header.measure == MEASURE_STEPS)
        interpreter->form = (struct form){0};
    name_threads(interpreter);
    if (survey->header.measure == MEASURE_WALL)
        find_listeners(interpreter);
}

static enum frame_type settle_type(const struct interpreter *interpreter, size_t index)
{
    const struct cursor *cursor = &interpreter->cursor;
    const struct spelling *spellings = interpreter->catalog->spellings.items;
    const struct spelling *spelling = &spellings[cursor->frames.items[index].spelling];
    enum frame_type type = spelling->type;
    if (!interpreter->form.jvm)
        return type == FRAME_KERNEL || type == FRAME_INLINED ? type : FRAME_NATIVE;
    if (spelling->is_class && interpreter->survey->header.measure == MEASURE_OTHER)
        return FRAME_JAVA;
    /* A native method's wrapper is marked like compiled code. Once it has a callee, native code runs. */
    if (type == FRAME_C2 && index + 1 < cursor->frames.count &&
        survey_is_native_wrapper(interpreter->survey, cursor->frames.items[index].spelling))
        return FRAME_NATIVE;
    if (type == FRAME_C2 && interpreter->survey->header.jit == JIT_ANY)
        return FRAME_JAVA;
    return type <= FRAME_INLINED && interpreter->form.concessions & DROPPED_TIERS ? FRAME_JAVA : type;
}

static enum activity activity_of_code(const struct cursor_frame *frame)
{
    static const enum activity by_origin[] = {
        [ORIGIN_NATIVE] = ACTIVITY_OTHER,
        [ORIGIN_JDK] = ACTIVITY_JDK,
        [ORIGIN_FRAMEWORK] = ACTIVITY_FRAMEWORK,
        [ORIGIN_OWN] = ACTIVITY_OWN_CODE,
    };
    if (frame->activity)
        return frame->activity;
    return !frame->origin && frame->traits & TRAIT_HOTSPOT ? ACTIVITY_VM : by_origin[frame->origin];
}

static void update_frames(struct interpreter *interpreter, size_t lead)
{
    const struct cursor *cursor = &interpreter->cursor;
    ARRAY_RESERVE(interpreter->frames, cursor->frames.count + 1);
    size_t shared = interpreter->shared > lead ? interpreter->shared - lead : 0;
    /* A frame's type can depend on its callee, which has just changed. */
    if (shared && interpreter->frames.items[shared - 1].type != settle_type(interpreter, lead + shared - 1))
        shared--;
    interpreter->frames.count = shared;
    for (size_t i = lead + shared; i < cursor->frames.count; i++) {
        const struct cursor_frame *frame = &cursor->frames.items[i];
        interpreter->frames.items[interpreter->frames.count++] = (struct frame){
            catalog_frame_name(interpreter->catalog, frame->spelling, interpreter->form.names),
            settle_type(interpreter, i),
            interpreter->catalog->spellings.items[frame->spelling].type,
            interpreter->form.jvm ? activity_of_code(frame) : ACTIVITY_OTHER,
        };
    }
    size_t depth = interpreter->frames.count;
    size_t skip = interpreter->options.skip < depth ? interpreter->options.skip : depth;
    interpreter->stack.frames = interpreter->frames.items + skip;
    interpreter->stack.depth = depth - skip;
    interpreter->stack.shared = shared > skip ? shared - skip : 0;
}

static enum tier tier_of_stack(const struct interpreter *interpreter)
{
    size_t depth = interpreter->frames.count;
    const struct frame *frames = interpreter->frames.items;
    bool inlined = depth && frames[depth - 1].type == FRAME_INLINED;
    while (depth && frames[depth - 1].type == FRAME_INLINED)
        depth--;
    if (depth && frames[depth - 1].type <= FRAME_JAVA)
        return (enum tier)frames[depth - 1].type;
    return inlined ? TIER_UNKNOWN : TIER_NONE;
}

static enum state state_of_stack(const struct interpreter *interpreter, struct cursor_frame leaf,
                                 enum role role, const struct surveyed_thread *thread)
{
    if (interpreter->survey->header.measure != MEASURE_WALL)
        return STATE_RUNNING;
    /* Without native frames, a thread outside Java has no stack at all, and nearly always it is parked. */
    if (leaf.traits & TRAIT_USER_IDLE || (thread && !interpreter->frames.count))
        return STATE_IDLE;
    if (!leaf.parked || !interpreter->form.jvm)
        return STATE_RUNNING;
    if (role == ROLE_STARTUP)
        return leaf.traits & TRAIT_AFTER_READY ? STATE_IDLE : STATE_WAITING;
    bool held_up = role == ROLE_APP && leaf.traits & (TRAIT_HELD_UP | TRAIT_STALL) &&
                   !(leaf.traits & TRAIT_AFTER_READY) &&
                   !(thread && interpreter->listeners[thread - interpreter->survey->threads.items]);
    return held_up ? STATE_WAITING : STATE_IDLE;
}

static enum activity activity_of_stack(struct cursor_frame leaf, struct sample_class class)
{
    if (class.state == STATE_IDLE)
        return ACTIVITY_IDLE;
    if (class.role == ROLE_C1 || class.role == ROLE_C2)
        return ACTIVITY_JIT;
    if (class.role == ROLE_GC)
        return ACTIVITY_GC;
    if (class.role == ROLE_VM)
        return ACTIVITY_VM;
    bool waits_for_jvm =
        leaf.activity == ACTIVITY_GC || leaf.activity == ACTIVITY_VM || leaf.activity == ACTIVITY_JIT;
    return class.state == STATE_WAITING && !waits_for_jvm ? ACTIVITY_WAITING : activity_of_code(&leaf);
}

static void classify(struct interpreter *interpreter, struct cursor_frame leaf)
{
    const struct survey *survey = interpreter->survey;
    struct stack *stack = &interpreter->stack;
    bool jvm = interpreter->form.jvm;
    const struct surveyed_thread *thread = NULL;
    if (interpreter->form.threads && interpreter->cursor.thread != INTERN_NONE)
        thread = survey_thread(survey, interpreter->cursor.thread);
    bool shown = thread && interpreter->options.threads != THREADS_NONE;
    stack->thread = shown ? interpreter->thread_names[thread - survey->threads.items] : INTERN_NONE;

    if (!jvm)
        leaf.method = leaf.caller = leaf.spelling;
    stack->method = stack->caller = INTERN_NONE;
    if (leaf.method != INTERN_NONE) {
        stack->method = catalog_frame_name(interpreter->catalog, leaf.method, interpreter->form.names);
        stack->caller = catalog_frame_name(interpreter->catalog, leaf.caller, interpreter->form.names);
    }

    struct sample_class class = {.role = ROLE_APP, .tier = TIER_NONE};
    if (jvm)
        class.role = thread ? thread->identity.role : thread_identify("", leaf.traits).role;
    if (class.role == ROLE_VM && leaf.traits & TRAIT_GC_OPERATION)
        class.role = ROLE_GC;
    class.state = state_of_stack(interpreter, leaf, class.role, thread);
    if (jvm || class.state == STATE_IDLE)
        class.activity = activity_of_stack(leaf, class);
    if (jvm && class.state == STATE_RUNNING && survey->header.measure != MEASURE_OTHER)
        class.tier = tier_of_stack(interpreter);
    class.stalled = leaf.traits & TRAIT_STALL;
    class.untimed_wait = class.activity == ACTIVITY_WAITING && !(leaf.traits & (TRAIT_TIMED | TRAIT_STALL));
    class.metaspace_gc = leaf.traits & TRAIT_METASPACE_GC;
    stack->class = class;
}

const struct stack *interpreter_next(struct interpreter *interpreter)
{
    struct cursor *cursor = &interpreter->cursor;
    bool must_include = interpreter->catalog->options->include.count;
    while (cursor_next(cursor)) {
        if (cursor->shared < interpreter->shared)
            interpreter->shared = cursor->shared;
        struct cursor_frame leaf = cursor_leaf(cursor);
        if (leaf.traits & TRAIT_EXCLUDED || (must_include && !(leaf.traits & TRAIT_INCLUDED)))
            continue;
        update_frames(interpreter, interpreter->form.jvm ? cursor->lead : 0);
        classify(interpreter, leaf);
        struct stack *stack = &interpreter->stack;
        stack->weight = cursor->weight;
        interpreter->shared = cursor->frames.count;
        if (!stack->depth && stack->thread == INTERN_NONE) {
            struct frame *placeholder = &interpreter->frames.items[interpreter->frames.count];
            *placeholder = (struct frame){catalog_plain_name(interpreter->catalog, "[no stack]"),
                                          FRAME_NATIVE, FRAME_NATIVE, 0};
            stack->frames = placeholder;
            stack->depth = 1;
            interpreter->shared = 0;
        }
        return stack;
    }
    return NULL;
}

void interpreter_free(struct interpreter *interpreter)
{
    free(interpreter->cursor.frames.items);
    free(interpreter->thread_names);
    free(interpreter->listeners);
    free(interpreter->frames.items);
}
