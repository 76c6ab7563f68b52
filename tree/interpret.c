#include "tree/interpret.h"

struct interpreter interpreter_start(const struct named_run *named, const struct run_part *part)
{
    return (struct interpreter){*named, cursor_start(named->catalog, part)};
}

static inline enum frame_type settle_type(const struct interpreter *interpreter, size_t index)
{
    const struct cursor *cursor = &interpreter->cursor;
    const struct spelling *spellings = interpreter->named.catalog->spellings.items;
    const struct spelling *spelling = &spellings[cursor->frames.items[index].spelling];
    enum frame_type type = spelling->type;
    if (!interpreter->named.form.jvm)
        return type == FRAME_KERNEL || type == FRAME_INLINED ? type : FRAME_NATIVE;
    if (spelling->is_class && measure_is_other(interpreter->named.info->header.measure))
        return FRAME_JAVA;
    /* A native method's wrapper is marked like compiled code. Once it has a callee, native code runs. */
    if (type == FRAME_C2 && index + 1 < cursor->frames.count &&
        run_info_is_native_wrapper(interpreter->named.info, cursor->frames.items[index].spelling))
        return FRAME_NATIVE;
    if (type == FRAME_C2 && interpreter->named.info->header.jit == JIT_ANY)
        return FRAME_JAVA;
    return type <= FRAME_INLINED && interpreter->named.form.concessions & DROPPED_TIERS ? FRAME_JAVA : type;
}

static enum activity activity_of_code(const struct cursor_frame *frame)
{
    enum activity native = frame->traits & TRAIT_HOTSPOT ? ACTIVITY_VM : ACTIVITY_OTHER;
    enum activity java = frame->context.origin == ORIGIN_OWN ? ACTIVITY_OWN_CODE
                         : frame->context.origin             ? ACTIVITY_FRAMEWORK
                                                             : ACTIVITY_JDK;
    return frame->context.activity ? frame->context.activity : frame->method == INTERN_NONE ? native : java;
}

/* The profiler's own frames go, with the signal's return address below them. Their time stays with the
 * caller. */
static size_t depth_outside_profiler(const struct cursor *cursor, size_t lead)
{
    size_t depth = cursor->frames.count;
    while (depth > lead && cursor->frames.items[depth - 1].traits & TRAIT_PROFILER)
        depth--;
    bool in_handler =
        depth > lead && depth < cursor->frames.count &&
        strcmp(intern_text(&cursor->catalog->frames.keys, cursor->frames.items[depth - 1].spelling),
               "__restore_rt") == 0;
    return depth - in_handler;
}

static void update_frames(struct interpreter *interpreter, size_t lead, struct stack *stack)
{
    const struct cursor *cursor = &interpreter->cursor;
    ARRAY_RESERVE(interpreter->frames, cursor->frames.count + 1);
    size_t depth = interpreter->frames.count =
        (interpreter->named.options.keeps_profiler ? cursor->frames.count
                                                   : depth_outside_profiler(cursor, lead)) -
        lead;
    size_t shared = interpreter->shared > lead ? interpreter->shared - lead : 0;
    shared = shared < depth ? shared : depth;
    /* A frame's type can depend on its callee, which has just changed. */
    if (shared && interpreter->frames.items[shared - 1].type != settle_type(interpreter, lead + shared - 1))
        shared--;
    for (size_t i = lead + shared; i < lead + depth; i++) {
        const struct cursor_frame *frame = &cursor->frames.items[i];
        interpreter->frames.items[i - lead] = (struct frame){
            catalog_frame_name(interpreter->named.catalog, frame->spelling, interpreter->named.form.names),
            settle_type(interpreter, i),
            interpreter->named.catalog->spellings.items[frame->spelling].type,
            interpreter->named.form.jvm ? activity_of_code(frame) : ACTIVITY_OTHER,
        };
    }
    size_t skip = interpreter->named.options.skip < depth ? interpreter->named.options.skip : depth;
    stack->frames = interpreter->frames.items + skip;
    stack->depth = depth - skip;
    stack->shared = shared > skip ? shared - skip : 0;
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

/* As recorded, or else as the frames suggest. */
static enum state seen_state(const struct interpreter *interpreter, enum role role, bool has_thread)
{
    const struct cursor *cursor = &interpreter->cursor;
    if (interpreter->named.info->header.has_states)
        return cursor->state;
    /* Without native frames, a thread outside Java has no stack at all, and nearly always it is parked. */
    if (has_thread && !interpreter->frames.count)
        return STATE_IDLE;
    if (!cursor_is_parked(cursor) || !interpreter->named.form.jvm)
        return STATE_RUNNING;
    return role == ROLE_STARTUP && cursor_leaf(cursor)->traits & TRAIT_AFTER_READY ? STATE_IDLE
                                                                                   : STATE_WAITING;
}

static enum state state_of_stack(const struct interpreter *interpreter, const struct cursor_frame *leaf,
                                 enum role role, bool has_thread)
{
    if (!measure_is_elapsed(interpreter->named.info->header.measure))
        return STATE_RUNNING;
    enum state state =
        leaf->traits & TRAIT_USER_IDLE ? STATE_IDLE : seen_state(interpreter, role, has_thread);
    if (state_is_awake(state) || role == ROLE_STARTUP)
        return state;
    bool held_up = state == STATE_PAUSED ||
                   (leaf->traits & (TRAIT_HELD_UP | TRAIT_STALL) && !(leaf->traits & TRAIT_AFTER_READY));
    return role == ROLE_APP && held_up ? state : STATE_IDLE;
}

static enum activity activity_of_stack(const struct cursor_frame *leaf, struct sample_class class)
{
    if (class.state == STATE_IDLE)
        return ACTIVITY_IDLE;
    if (class.role == ROLE_C1 || class.role == ROLE_C2)
        return ACTIVITY_JIT;
    if (class.role == ROLE_GC)
        return ACTIVITY_GC;
    if (class.role == ROLE_VM)
        return ACTIVITY_VM;
    bool waits_for_jvm = leaf->context.activity == ACTIVITY_GC || leaf->context.activity == ACTIVITY_VM ||
                         leaf->context.activity == ACTIVITY_JIT;
    if (class.state == STATE_PAUSED && !waits_for_jvm)
        return ACTIVITY_GC;
    return class.state == STATE_WAITING && !waits_for_jvm ? ACTIVITY_WAITING : activity_of_code(leaf);
}

static const struct thread_info *find_thread(struct interpreter *interpreter)
{
    uint32_t spelling = interpreter->cursor.thread;
    if (!interpreter->named.form.threads || spelling == INTERN_NONE)
        return NULL;
    if (!interpreter->thread || interpreter->thread->spelling != spelling)
        interpreter->thread = run_info_thread(interpreter->named.info, spelling);
    return interpreter->thread;
}

static void classify(struct interpreter *interpreter, const struct cursor_frame *leaf, struct stack *stack)
{
    const struct named_run *named = &interpreter->named;
    const struct run_info *info = named->info;
    const struct thread_info *thread = find_thread(interpreter);
    bool jvm = named->form.jvm, shown = thread && named->options.threads != THREADS_NONE;
    stack->thread = shown ? named->thread_names[thread - info->threads.items] : INTERN_NONE;

    uint32_t method = jvm ? leaf->method : leaf->spelling;
    uint32_t caller = jvm && leaf->outsider != INTERN_NONE ? leaf->outsider : method;
    stack->method = stack->caller = INTERN_NONE;
    if (method != INTERN_NONE) {
        stack->method = catalog_frame_name(named->catalog, method, named->form.names);
        stack->caller = catalog_frame_name(named->catalog, caller, named->form.names);
    }

    struct sample_class class = {.role = ROLE_APP, .tier = TIER_NONE};
    if (jvm)
        class.role = thread ? thread->identity.role : thread_identify("", leaf->traits).role;
    if (info->header.measure == MEASURE_PATH)
        class.role = ROLE_STARTUP;
    if (class.role == ROLE_VM && leaf->traits & TRAIT_GC_OPERATION)
        class.role = ROLE_GC;
    class.state = state_of_stack(interpreter, leaf, class.role, thread);
    if (jvm || class.state == STATE_IDLE)
        class.activity = activity_of_stack(leaf, class);
    if (jvm && state_is_awake(class.state) && !measure_is_other(info->header.measure))
        class.tier = tier_of_stack(interpreter);
    class.stalled = class.state == STATE_PAUSED || leaf->traits & TRAIT_STALL;
    class.doubtful_park = class.role == ROLE_STARTUP && class.state == STATE_IDLE &&
                          !info->header.has_states && leaf->traits & TRAIT_MAY_BE_BEFORE_READY &&
                          !(leaf->traits & TRAIT_USER_IDLE);
    class.in_profiler = cursor_leaf(&interpreter->cursor)->traits & TRAIT_PROFILER;
    bool is_bare = class.in_profiler && !interpreter->frames.count; /* its handler hid what it interrupted */
    class.unwalked =
        (leaf->traits & TRAIT_UNWALKED || is_bare) && class.role <= ROLE_APP && state_is_awake(class.state);
    class.metaspace_gc = leaf->traits & TRAIT_METASPACE_GC;
    stack->class = class;
}

bool interpreter_next(struct interpreter *interpreter, struct stack *stack)
{
    struct cursor *cursor = &interpreter->cursor;
    while (cursor_next(cursor)) {
        if (cursor->shared < interpreter->shared)
            interpreter->shared = cursor->shared;
        const struct cursor_frame *leaf = cursor_leaf(cursor);
        if (!named_run_keeps(&interpreter->named, leaf->traits))
            continue;
        size_t lead = interpreter->named.form.jvm ? cursor->lead : 0;
        update_frames(interpreter, lead, stack);
        size_t depth = lead + interpreter->frames.count;
        classify(interpreter, depth ? &cursor->frames.items[depth - 1] : leaf, stack);
        stack->weight = cursor->weight;
        interpreter->shared = depth;
        if (!stack->depth && stack->thread == INTERN_NONE) {
            struct frame *placeholder = &interpreter->frames.items[interpreter->frames.count];
            *placeholder = (struct frame){interpreter->named.no_stack, FRAME_NATIVE, FRAME_NATIVE, 0};
            stack->frames = placeholder;
            stack->depth = 1;
            interpreter->shared = 0;
        }
        return true;
    }
    free(interpreter->frames.items);
    return false;
}
