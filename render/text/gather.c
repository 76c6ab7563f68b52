#include "render/text/gather.h"

static const char *const suffixes[FRAME_TYPE_COUNT] = {
    [FRAME_INTERPRETED] = "_[0]", [FRAME_C1] = "_[1]", [FRAME_C2] = "_[j]", [FRAME_INLINED] = "_[i]",
    [FRAME_KERNEL] = "_[k]",      [FRAME_JAVA] = "",   [FRAME_JVM] = "",    [FRAME_NATIVE] = "",
};

/* A native method's wrapper keeps its _[j], and so does compiled code whose tier was not recorded. */
static uint32_t spell(struct gatherer *gatherer, struct frame frame, bool is_thread)
{
    size_t slot = (size_t)frame.name * FRAME_TYPE_COUNT + frame.recorded_type;
    while (gatherer->spelling_of.count <= slot)
        ARRAY_PUSH(gatherer->spelling_of, INTERN_NONE);
    if (gatherer->spelling_of.items[slot] == INTERN_NONE) {
        text_truncate(&gatherer->scratch, 0);
        TEXT_PUT_ALL(&gatherer->scratch, catalog_text(gatherer->catalog, frame.name),
                     suffixes[frame.recorded_type]);
        gatherer->spelling_of.items[slot] =
            intern_add(&gatherer->spellings, gatherer->scratch.data, gatherer->scratch.length);
        if (gatherer->names.count < gatherer->spellings.strings.count)
            ARRAY_PUSH(gatherer->names, (struct spelt_name){frame.name, is_thread});
    }
    return gatherer->spelling_of.items[slot];
}

/* A native method whose only known callee was the profiler's would read back as compiled Java. */
static bool lost_native_callee(const struct gatherer *gatherer, const struct stack *stack)
{
    const struct frame *leaf = stack->depth ? &stack->frames[stack->depth - 1] : NULL;
    return gatherer->plan->form.jvm && leaf && leaf->recorded_type == FRAME_C2 && leaf->type == FRAME_NATIVE;
}

static void gather_stack(struct gatherer *gatherer, struct trie *trie, const struct stack *stack,
                         bool same_thread, double scale)
{
    bool reverse = gatherer->options->reverse;
    gatherer->path.count = same_thread ? 1 + (reverse ? 0 : stack->shared) : 0;
    if (!same_thread)
        ARRAY_PUSH(gatherer->path, stack->thread == INTERN_NONE
                                       ? 0
                                       : trie_child(trie, 0,
                                                    spell(gatherer,
                                                          (struct frame){.name = stack->thread,
                                                                         .recorded_type = FRAME_NATIVE},
                                                          true)));
    for (size_t i = gatherer->path.count - 1; i < stack->depth; i++) {
        uint32_t spelling = spell(gatherer, stack->frames[reverse ? stack->depth - 1 - i : i], false);
        ARRAY_PUSH(gatherer->path, trie_child(trie, ARRAY_LAST(gatherer->path), spelling));
    }
    uint32_t leaf = ARRAY_LAST(gatherer->path);
    if (!reverse && lost_native_callee(gatherer, stack))
        leaf = trie_child(trie, leaf, spell(gatherer, gatherer->native_code, false));
    trie->nodes.items[leaf].weight += stack->weight * scale;
}

/* Runs of different intervals can be summed only as times. */
static struct run_header common_header(const struct plan_column *column)
{
    struct run_header header = column->runs.items->header;
    ARRAY_EACH (run, column->runs) {
        if (run->header.unit != header.unit || run->header.interval_ms != header.interval_ms) {
            header.unit = column->unit;
            header.interval_ms = header.quantum = 0;
        }
        header.cut_short |= run->header.cut_short;
        if (run->header.jit == JIT_ANY)
            header.jit = JIT_ANY;
    }
    return header;
}

void gatherer_init(struct gatherer *gatherer, struct catalog *catalog, const struct plan *plan,
                   const struct export_options *options)
{
    *gatherer = (struct gatherer){catalog, plan, options};
    intern_init(&gatherer->spellings);
    gatherer->native_code =
        (struct frame){.name = catalog_plain_name(catalog, "[native code]"), .recorded_type = FRAME_NATIVE};
}

void gatherer_free(struct gatherer *gatherer)
{
    intern_free(&gatherer->spellings);
    free(gatherer->names.items);
    free(gatherer->spelling_of.items);
    free(gatherer->path.items);
    free(gatherer->scratch.data);
}

/* A converted file must lose nothing, so it is not cut at Ready. The column has a run. */
static struct plan_column as_recorded(const struct gatherer *gatherer, const struct plan_column *column)
{
    struct plan_column recorded = {.unit = column->unit};
    const struct run_info *info = column->runs.items;
    do {
        ARRAY_PUSH(
            recorded.runs,
            (struct run_info){info->recording, info->run->as_recorded ? info->run->as_recorded : info->run});
        struct measure_options as_planned = *gatherer->options->measures;
        as_planned.measure = info->header.measure;
        run_info_fill(&ARRAY_LAST(recorded.runs), gatherer->catalog, &as_planned);
    } while (++info < column->runs.items + column->runs.count);
    return recorded;
}

struct gathered gather_column(struct gatherer *gatherer, const struct plan_column *planned)
{
    struct plan_column recorded = as_recorded(gatherer, planned), *column = &recorded;
    struct stack_options stacks = gatherer->options->stacks;
    stacks.keeps_profiler = gatherer->keeps_profiler;
    struct gathered gathered = {.header = common_header(column)};
    enum unit unit = gathered.header.unit;
    double nanoseconds = unit == UNIT_NS        ? 1
                         : unit == UNIT_MS      ? 1e6
                         : unit == UNIT_SAMPLES ? gathered.header.interval_ms * 1e6
                                                : 0;
    gathered.is_time = nanoseconds > 0;
    gathered.scale =
        (gathered.is_time ? nanoseconds : 1) / (gatherer->options->merge ? 1 : (double)column->runs.count);
    trie_init(&gathered.trie);
    ARRAY_EACH (run, column->runs) {
        struct named_run named = named_run_make(gatherer->catalog, run, gatherer->plan->form, stacks);
        struct run_part whole = run_part_whole(run->run);
        struct interpreter interpreter = interpreter_start(&named, &whole);
        gatherer->path.count = 0;
        uint32_t thread = INTERN_NONE;
        for (struct stack stack; interpreter_next(&interpreter, &stack); thread = stack.thread)
            gather_stack(gatherer, &gathered.trie, &stack, gatherer->path.count && stack.thread == thread,
                         unit == UNIT_MS ? run_info_scale(run) : 1);
        named_run_free(&named);
        run_info_free(run);
    }
    free(recorded.runs.items);
    return gathered;
}

bool is_exported(const struct plan *plan, const struct export_options *options, measure_id measure)
{
    const struct plan_column *column = &plan->columns[0][measure];
    return column->runs.count && (options->measure == MEASURE_UNSTATED ? !column->runs.items->header.derived
                                                                       : options->measure == measure);
}

char *describe_caveats(struct run_header header)
{
    const char *sampler = profilers[header.profiler].key;
    return text_format("%s%s%s", sampler ? " sampler=" : "", sampler ? sampler : "",
                       header.cut_short ? " end=missing" : "");
}

int gather_side(struct gathered_side *side, struct catalog *catalog, const struct plan *plan,
                const struct export_options *options, struct error *err)
{
    if (!plan_has_profile(plan, 0))
        return error_set(err,
                         "there are only facts, and so no stacks to write; add a profile, or write .json");
    *side = (struct gathered_side){0};
    gatherer_init(&side->gatherer, catalog, plan, options);
    struct run_header all = {.profiler = (enum profiler_id)(plan->form.profiler - profilers),
                             .cut_short = plan->cut_short[0]};
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (is_exported(plan, options, measure))
            side->measures[side->count++] = gather_column(&side->gatherer, &plan->columns[0][measure]);
    char *caveats = describe_caveats(all);
    side->comment = text_format("# jflame format=1%s", caveats);
    free(caveats);
    return 0;
}

void gathered_side_free(struct gathered_side *side)
{
    for (int i = 0; i < side->count; i++)
        trie_free(&side->measures[i].trie);
    gatherer_free(&side->gatherer);
    free(side->comment);
}
