#include "parse/stacks/reversed.h"

/* A thread's name and the C library's frames can come before its entry. */
enum { DEEPEST_ENTRY = 6 };

static const double telling_share = 0.25;

enum entry { NO_ENTRY, NEAR, FAR, ENTRIES };

/* A launcher or a framework can call a `main` from deep down, but that one then has callees. */
static enum entry entry_at(const char *name, size_t depth, bool is_leaf)
{
    static const char *const entries[] = {"start_thread", "java.lang.Thread.run", "java/lang/Thread.run",
                                          "__libc_start_main", "runtime.goexit"};
    bool is_entry = text_index_of(name, entries, COUNT_OF(entries)) >= 0 ||
                    (text_ends_with(name, ".main") && (is_leaf || depth <= DEEPEST_ENTRY));
    return !is_entry ? NO_ENTRY : depth <= DEEPEST_ENTRY ? NEAR : FAR;
}

int refuse_reversed(const struct run_builder *run, struct error *err)
{
    struct {
        uint32_t depth;
        enum entry entry;
        bool has_callee;
    } *stacks = memory_zeroed(run->stacks.nodes.count, sizeof *stacks);
    ARRAY_EACH (node, run->stacks.nodes)
        stacks[node->parent].has_callee = true;
    double weights[ENTRIES] = {0};
    for (size_t i = 1; i < run->stacks.nodes.count; i++) {
        const struct trie_node *node = &run->stacks.nodes.items[i];
        stacks[i].depth = stacks[node->parent].depth + 1;
        stacks[i].entry = stacks[node->parent].entry;
        if (stacks[i].entry == NO_ENTRY)
            stacks[i].entry = entry_at(frame_table_get(&run->recording->frames, node->frame).name,
                                       stacks[i].depth, !stacks[i].has_callee);
        if (stacks[i].depth > DEEPEST_ENTRY) /* a shorter stack looks alike either way */
            weights[stacks[i].entry] += node->weight;
    }
    free(stacks);
    if (weights[FAR] <= weights[NEAR] ||
        weights[FAR] <= telling_share * (weights[NO_ENTRY] + weights[NEAR] + weights[FAR]))
        return 0;
    return error_set(
        err, "%s: its stacks are reversed; draw it again without that option, and pass --reverse to jflame",
        run->recording->path);
}
