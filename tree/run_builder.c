#include "tree/run_builder.h"

#include "tree/limits.h"

static const char remedy[] = "record for less time, or at a longer interval";

void run_builder_init(struct run_builder *builder, struct recording *recording)
{
    *builder = (struct run_builder){recording};
    trie_init(&builder->stacks);
    intern_init(&builder->lane_ids);
}

void run_builder_free(struct run_builder *builder)
{
    trie_free(&builder->stacks);
    trace_free(&builder->trace);
    intern_free(&builder->lane_ids);
}

uint32_t run_builder_lane(struct run_builder *builder, long thread_id)
{
    uint32_t lane = intern_add(&builder->lane_ids, (const char *)&thread_id, sizeof thread_id);
    if (lane == builder->trace.lanes.count)
        ARRAY_PUSH(builder->trace.lanes, (struct lane){thread_id});
    return lane;
}

void run_builder_add_timed(struct run_builder *builder, const struct sample *sample)
{
    run_builder_add(builder, sample->stack, sample->weight);
    ARRAY_PUSH(builder->trace.lanes.items[sample->lane].samples,
               (struct timed_sample){sample->stack, sample->state, (float)sample->start_ms,
                                     (float)sample->length_ms, (float)sample->weight});
    builder->timed_samples++;
}

int run_builder_refuse_paths(const struct run_builder *builder, struct error *err)
{
    return error_set(err, "%s: more than %u distinct call paths; %s", builder->recording->path, LIMIT_NODES,
                     remedy);
}

int run_builder_check(const struct run_builder *builder, struct error *err)
{
    const struct recording *recording = builder->recording;
    if (builder->stacks.nodes.count > LIMIT_NODES)
        return run_builder_refuse_paths(builder, err);
    if (builder->timed_samples > LIMIT_TIMED_SAMPLES)
        return error_set(err, "%s: more than %u samples; read a part of it with --from and --to",
                         recording->path, LIMIT_TIMED_SAMPLES);
    if (frame_table_count(&recording->frames) > LIMIT_NAMES)
        return error_set(err, "%s: more than %u distinct names; %s", recording->path, LIMIT_NAMES, remedy);
    if (recording->frames.keys.bytes > LIMIT_NAME_BYTES)
        return error_set(err, "%s: more than %u MB of distinct names; %s", recording->path,
                         LIMIT_NAME_BYTES >> 20, remedy);
    return 0;
}

/* Write the weighted stacks depth first. `places`, unless NULL, gets each one's place in the run, by node. */
static uint32_t write_stacks(struct trie *trie, struct run *run, uint32_t *places)
{
    struct trie_link *links = trie_link_nodes(trie);
    const struct trie_node *nodes = trie->nodes.items;
    run->frames.capacity = trie->nodes.count;
    run->frames.items = memory_resize(run->frames.items, run->frames.capacity, sizeof *run->frames.items);
    struct fork {
        uint32_t node, depth;
    };
    ARRAY(struct fork) forks = {0};
    ARRAY_PUSH(forks, (struct fork){0, 0});
    uint32_t shared = 0, deepest = 0;
    while (forks.count) {
        struct fork at = forks.items[--forks.count];
        shared = at.depth && at.depth <= shared ? at.depth - 1 : shared;
        do {
            /* Frames count only once a weighted stack uses them. */
            if (at.node)
                run->frames.items[run->frames.count + at.depth - 1 - shared] = nodes[at.node].frame;
            if (nodes[at.node].weight > 0) {
                if (places)
                    places[at.node] = (uint32_t)run->stacks.count;
                ARRAY_PUSH(run->stacks,
                           (struct run_stack){shared, at.depth, .weight = nodes[at.node].weight});
                run->total += nodes[at.node].weight;
                run->frames.count += at.depth - shared;
                shared = at.depth;
                deepest = at.depth > deepest ? at.depth : deepest;
            }
            struct trie_link link = links[at.node];
            if (link.next_sibling) {
                ARRAY_PUSH(forks, (struct fork){link.next_sibling, at.depth});
                memory_prefetch(&nodes[link.next_sibling]);
                memory_prefetch(&links[link.next_sibling]);
            }
            at = (struct fork){link.first_child, at.depth + 1};
        } while (at.node);
    }
    free(forks.items);
    free(links);
    return deepest;
}

int run_builder_write(struct run_builder *builder, struct run_header header, struct run *run,
                      struct error *err)
{
    *run = (struct run){.header = header, .trace = builder->trace};
    builder->trace = (struct trace){0};
    uint32_t *places =
        builder->timed_samples ? memory_zeroed(builder->stacks.nodes.count, sizeof *places) : NULL;
    uint32_t deepest = write_stacks(&builder->stacks, run, places);
    trie_free(&builder->stacks);
    for (size_t i = 0; places && i < run->trace.lanes.count; i++)
        ARRAY_EACH (sample, run->trace.lanes.items[i].samples)
            sample->stack = places[sample->stack];
    free(places);
    trace_sort(&run->trace);
    if (deepest > LIMIT_DEPTH)
        return error_set(err, "%s: a stack is more than %u frames deep; record with a lower jstackdepth",
                         builder->recording->path, LIMIT_DEPTH);
    if (!(run->total <= LIMIT_TOTAL))
        return error_set(err, "%s: the counts add up to more than 2^63; divide them by a common factor",
                         builder->recording->path);
    return 0;
}

int run_builder_finish(struct run_builder *builder, struct run_header header, struct error *err)
{
    ARRAY_PUSH(builder->recording->runs, (struct run){0});
    return run_builder_write(builder, header, &ARRAY_LAST(builder->recording->runs), err);
}
