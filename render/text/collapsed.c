#include "render/text/collapsed.h"

#include <math.h>

#include "tree/limits.h"
#include "tree/trie.h"

/* Stacks that renaming made equal are summed in a trie, whose spellings are a name with its suffix. */
struct gatherer {
    struct catalog *catalog;
    struct intern spellings;
    ARRAY(uint32_t) spelling_of; /* by name and type; INTERN_NONE until made */
    struct trie trie;
    ARRAY(uint32_t) path;
    struct text scratch;
};

static const char *const suffixes[FRAME_TYPE_COUNT] = {
    [FRAME_INTERPRETED] = "_[0]", [FRAME_C1] = "_[1]", [FRAME_C2] = "_[j]", [FRAME_INLINED] = "_[i]",
    [FRAME_KERNEL] = "_[k]",      [FRAME_JAVA] = "",   [FRAME_JVM] = "",    [FRAME_NATIVE] = "",
};

/* A native method's wrapper keeps its _[j], and so does compiled code whose tier was not recorded. */
static uint32_t spell(struct gatherer *gatherer, struct frame frame)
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
    }
    return gatherer->spelling_of.items[slot];
}

static void gather_stack(struct gatherer *gatherer, const struct stack *stack, bool reverse, bool same_thread,
                         double scale)
{
    gatherer->path.count = same_thread ? 1 + (reverse ? 0 : stack->shared) : 0;
    if (!same_thread)
        ARRAY_PUSH(gatherer->path,
                   stack->thread == INTERN_NONE
                       ? 0
                       : trie_child(&gatherer->trie, 0,
                                    spell(gatherer, (struct frame){.name = stack->thread,
                                                                   .recorded_type = FRAME_NATIVE})));
    for (size_t i = gatherer->path.count - 1; i < stack->depth; i++) {
        uint32_t spelling = spell(gatherer, stack->frames[reverse ? stack->depth - 1 - i : i]);
        ARRAY_PUSH(gatherer->path, trie_child(&gatherer->trie, ARRAY_LAST(gatherer->path), spelling));
    }
    gatherer->trie.nodes.items[ARRAY_LAST(gatherer->path)].weight += stack->weight * scale;
}

struct entry {
    uint32_t node;
    size_t prefix_length;
    const char *spelling;
};

/* Descending, since entries are taken from the end. */
static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const struct entry *)right)->spelling, ((const struct entry *)left)->spelling);
}

static void add_line(struct text *lines, const struct text *stack, double weight)
{
    /* A line that starts with # is a comment, and readers skip an empty frame. */
    text_put(lines, *stack->data == '#' ? ";" : "");
    text_add(lines, stack->data, stack->length);
    char digits[DECIMAL_SIZE];
    if (weight == floor(weight) && weight < LIMIT_TOTAL)
        TEXT_PUT_ALL(lines, " ", text_decimal(digits, (int64_t)weight, 0), "\n");
    else
        text_printf(lines, weight == floor(weight) ? " %.0f\n" : " %.15g\n", weight);
}

/* A stream's own buffer is a page, which costs a system call for every other line. */
static void write_lines(FILE *out, struct text *lines, size_t least)
{
    if (lines->length >= least) {
        fwrite(lines->data, 1, lines->length, out);
        lines->length = 0;
    }
}

/* Children go in order of their spellings, so that the file does not depend on the order of the input. */
static void write_trie(FILE *out, struct gatherer *gatherer)
{
    const struct trie_node *nodes = gatherer->trie.nodes.items;
    struct trie_link *links = trie_link_nodes(&gatherer->trie);
    ARRAY(struct entry) pending = {0};
    struct text stack = {0}, lines = {0};
    for (uint32_t node = 0;;) {
        size_t first = pending.count;
        for (uint32_t child = links[node].first_child; child; child = links[child].next_sibling)
            ARRAY_PUSH(pending, (struct entry){child, stack.length,
                                               intern_text(&gatherer->spellings, nodes[child].frame)});
        if (pending.count > first + 1)
            memory_sort(pending.items + first, pending.count - first, sizeof *pending.items, compare_entries);
        if (!pending.count)
            break;
        struct entry next = pending.items[--pending.count];
        node = next.node;
        text_truncate(&stack, next.prefix_length);
        text_put(&stack, next.prefix_length ? ";" : "");
        text_put(&stack, next.spelling);
        if (nodes[node].weight > 0)
            add_line(&lines, &stack, nodes[node].weight);
        write_lines(out, &lines, 1 << 18);
    }
    write_lines(out, &lines, 1);
    free(lines.data);
    free(stack.data);
    free(pending.items);
    free(links);
}

static void write_header(FILE *out, const struct catalog *catalog, const struct plan *plan,
                         struct run_header header)
{
    fprintf(out, "# jflame format=1 measure=%s", catalog_measure(catalog, header.measure)->key);
    if (header.unit != UNIT_PLAIN)
        fprintf(out, " unit=%s", unit_keys[header.unit]);
    if (header.interval_ms && header.unit == UNIT_SAMPLES)
        fprintf(out, " interval=%.15gms", header.interval_ms);
    if (plan->form.jvm && header.measure != MEASURE_STEPS)
        fprintf(out, " jit=%s", header.jit == JIT_C2 ? "c2" : "any");
    if (header.quantum)
        fprintf(out, " quantum=%.15g", header.quantum);
    if (profilers[header.profiler].key)
        fprintf(out, " sampler=%s", profilers[header.profiler].key);
    fputs(header.cut_short ? " end=missing\n" : "\n", out);
}

static const struct plan_column *choose_column(const struct catalog *catalog, const struct plan *plan,
                                               const struct collapsed_options *options, struct error *err)
{
    const struct plan_column *chosen = NULL;
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct plan_column *column = &plan->columns[0][measure];
        if (!column->runs.count || (options->measure != MEASURE_UNSTATED && options->measure != measure))
            continue;
        if (chosen) {
            error_set(
                err,
                "collapsed output holds one measure, and there are both %s and %s; choose one with --measure",
                catalog_measure(catalog, chosen->runs.items->header.measure)->key,
                catalog_measure(catalog, measure)->key);
            return NULL;
        }
        chosen = column;
    }
    if (chosen && (chosen->runs.count == 1 || options->merge))
        return chosen;
    error_set(err,
              "collapsed output holds one run, and there are %zu; pass --merge to sum them, which loses "
              "their spread",
              chosen ? chosen->runs.count : 0);
    return NULL;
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

int collapsed_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                    const struct collapsed_options *options, struct error *err)
{
    const struct plan_column *column = choose_column(catalog, plan, options, err);
    if (!column)
        return -1;
    struct run_header header = common_header(column);
    struct gatherer gatherer = {.catalog = catalog};
    intern_init(&gatherer.spellings);
    trie_init(&gatherer.trie);
    ARRAY_EACH (run, column->runs) {
        struct named_run named = named_run_make(catalog, run, plan->form, options->stacks);
        struct run_part whole = run_part_whole(run->run);
        struct interpreter interpreter = interpreter_start(&named, &whole);
        gatherer.path.count = 0;
        uint32_t thread = INTERN_NONE;
        for (struct stack stack; interpreter_next(&interpreter, &stack); thread = stack.thread)
            gather_stack(&gatherer, &stack, options->reverse, gatherer.path.count && stack.thread == thread,
                         header.unit == UNIT_MS ? run_info_scale(run) : 1);
        named_run_free(&named);
    }
    write_header(out, catalog, plan, header);
    write_trie(out, &gatherer);
    intern_free(&gatherer.spellings);
    trie_free(&gatherer.trie);
    free(gatherer.spelling_of.items);
    free(gatherer.path.items);
    free(gatherer.scratch.data);
    return 0;
}
