/* A side's stacks, renamed and filtered, for the outputs that hold stacks. Those that became equal are
 * summed. */
#pragma once

#include "tree/interpret.h"
#include "tree/trie.h"

struct export_options {
    struct stack_options stacks;
    const struct measure_options *measures;
    measure_id measure; /* MEASURE_UNSTATED for all that were recorded */
    bool merge, reverse;
};

struct spelt_name {
    uint32_t name; /* in the catalog */
    bool is_thread;
};

struct gatherer {
    struct catalog *catalog;
    const struct plan *plan;
    const struct export_options *options;
    struct intern spellings;        /* a name with its type's suffix; they are the tries' frames */
    ARRAY(struct spelt_name) names; /* by spelling */
    ARRAY(uint32_t) spelling_of;    /* by name and type; INTERN_NONE until made */
    ARRAY(uint32_t) path;
    struct text scratch;
    struct frame native_code;
    bool keeps_profiler; /* its own frames, for an output that stands in for the recording */
};

/* The sum of a measure's runs. */
struct gathered {
    struct trie trie;
    struct run_header header; /* which has the unit of its weights */
    double scale; /* to the mean per run, unless they are merged, and to nanoseconds if it is time */
    bool is_time;
};

void gatherer_init(struct gatherer *gatherer, struct catalog *catalog, const struct plan *plan,
                   const struct export_options *options);
void gatherer_free(struct gatherer *gatherer);

/* The caller frees the trie. */
struct gathered gather_column(struct gatherer *gatherer, const struct plan_column *column);

/* Whether the plan's only side has the measure, and the options ask for it. */
bool is_exported(const struct plan *plan, const struct export_options *options, measure_id measure);

/* A new string: the words of a `# jflame` line that keep unlike or unfinished runs from being compared. */
char *describe_caveats(struct run_header header);

/* All measures that are exported. */
struct gathered_side {
    struct gatherer gatherer;
    struct gathered measures[MOST_MEASURES];
    int count;
    char *comment; /* a `# jflame` line */
};

/* Fails if the side has only facts, and then there is nothing to free. */
int gather_side(struct gathered_side *side, struct catalog *catalog, const struct plan *plan,
                const struct export_options *options, struct error *err);
void gathered_side_free(struct gathered_side *side);
