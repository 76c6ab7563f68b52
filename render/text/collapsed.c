#include "render/text/collapsed.h"

#include <math.h>

#include "tree/limits.h"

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
static void write_trie(FILE *out, const struct gatherer *gatherer, struct trie *trie)
{
    const struct trie_node *nodes = trie->nodes.items;
    struct trie_link *links = trie_link_nodes(trie);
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
    char *caveats = describe_caveats(header);
    fprintf(out, "%s\n", caveats);
    free(caveats);
}

static const struct plan_column *choose_column(const struct catalog *catalog, const struct plan *plan,
                                               const struct export_options *options, struct error *err)
{
    const struct plan_column *chosen = NULL;
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct plan_column *column = &plan->columns[0][measure];
        if (!is_exported(plan, options, measure))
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

int collapsed_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                    const struct export_options *options, struct error *err)
{
    const struct plan_column *column = choose_column(catalog, plan, options, err);
    if (!column)
        return -1;
    struct gatherer gatherer;
    gatherer_init(&gatherer, catalog, plan, options);
    gatherer.keeps_profiler = true;
    struct gathered gathered = gather_column(&gatherer, column);
    write_header(out, catalog, plan, gathered.header);
    write_trie(out, &gatherer, &gathered.trie);
    trie_free(&gathered.trie);
    gatherer_free(&gatherer);
    return 0;
}
