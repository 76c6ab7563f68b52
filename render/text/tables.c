#include "render/text/tables.h"

#include <math.h>

#include "diff/summary/scarcity.h"
#include "diff/words/figures.h"
#include "diff/words/sides.h"
#include "render/text/fact_tables.h"

/* One measure of each side. For `render`, both point to the same summary. */
struct pair {
    const struct result *result;
    const struct measure_summary *sides[MAX_SIDES];
    measure_id measure;
    table_list *tables;
};

/* A diff has before, its share, after, its share, and the change. */
static struct table *start_table(const struct pair *pair, const char *subject, bool is_detail)
{
    bool is_diff = pair->result->is_diff;
    ARRAY_PUSH(*pair->tables, (struct table){.columns = is_diff ? TABLE_COLUMNS : 3, .is_detail = is_detail});
    struct table *table = &ARRAY_LAST(*pair->tables);
    bool in_samples = pair->sides[BEFORE]->unit == UNIT_SAMPLES;

    ARRAY_PUSH(table->cells,
               text_format("%s%s by %s", tree_measure(pair->result->tree, pair->measure)->adjective,
                           in_samples                             ? " samples"
                           : pair->sides[BEFORE]->unit == UNIT_MS ? " time"
                                                                  : "",
                           subject));
    static const char *const headings[] = {"before", "", "after", "", "change"};
    for (int i = 0; i + 1 < table->columns; i++)
        table_add_cell(table, is_diff ? headings[i] : "");
    return table;
}

static void add_row(const struct pair *pair, struct table *table, const char *name, const double *weights,
                    const double *wholes)
{
    enum unit unit = pair->sides[BEFORE]->unit;
    if (!weights[BEFORE] && !weights[AFTER])
        return;
    table_add_cell(table, name);
    double scaled[MAX_SIDES] = {0};
    for (int side = 0; side <= pair->result->is_diff; side++) {
        scaled[side] = weights[side] * result_scale(pair->result, side, pair->measure);
        table_add_cell(table, short_amount(scaled[side], unit).text);
        table_add_cell(table, wholes ? percent(weights[side], wholes[side]).text : "");
    }
    double change = scaled[AFTER] - scaled[BEFORE];
    if (pair->result->is_diff)
        ARRAY_PUSH(table->cells, text_format("%s%s", change > 0 ? "+" : "", short_amount(change, unit).text));
}

#define BOTH(pair, field) ((double[]){(pair)->sides[BEFORE]->field, (pair)->sides[AFTER]->field})

/* Wall profiles that cannot tell it have it as what the cpu profiles leave of the time awake. */
static double startup_time(const struct pair *pair, int side, enum state state)
{
    const struct side_summary *summary = side == BEFORE ? pair->result->sides : result_subject(pair->result);
    if (state != STATE_STARVED || pair->measure != MEASURE_WALL || pair->sides[side]->knows_starved)
        return pair->sides[side]->states[ROLE_STARTUP][state];
    struct runnable runnable = runnable_time(summary);
    return runnable.awake * share_without_cpu(runnable.awake, runnable.ran);
}

static void add_roles(const struct pair *pair)
{
    bool has_roles = pair->result->tree->form.jvm && pair->measure != MEASURE_STEPS;
    struct table *table = start_table(pair, has_roles ? "role" : "run", false);
    for (enum role role = 0; role < ROLE_COUNT && has_roles; role++) {
        add_row(pair, table, role_terms[role].label, BOTH(pair, shown_roles[role]), BOTH(pair, shown));
        for (enum state state = STATE_STARVED; role == ROLE_STARTUP && state < STATE_IDLE; state++) {
            char *name = text_format("  of which %s", state_terms[state].label);
            add_row(pair, table, name,
                    (double[]){startup_time(pair, BEFORE, state), startup_time(pair, AFTER, state)}, NULL);
            free(name);
        }
    }
    add_row(pair, table, "all", BOTH(pair, shown), NULL);
    if (!pair->result->tree->show_idle)
        add_row(pair, table, "idle, left out", BOTH(pair, idle), NULL);
}

static void add_states(const struct pair *pair)
{
    struct table *table = start_table(pair, "state", false);
    for (enum state state = 0; state < STATE_IDLE; state++) {
        add_row(pair, table, state_label(pair->sides[AFTER], state), BOTH(pair, states[ROLE_STARTUP][state]),
                BOTH(pair, shown));
        /* It is in no profile, so the startup thread's CPU time lacks it. */
        if (state == STATE_RUNNING)
            add_row(pair, table, "  of which before the first sample",
                    BOTH(pair, activities[ACTIVITY_LAUNCH]), NULL);
    }
    add_row(pair, table, "to Ready", BOTH(pair, shown), NULL);
}

static void add_activities(const struct pair *pair)
{
    const double least_share = 0.01; /* the JSON has the smaller ones */
    struct table *table = start_table(pair, "activity", true);
    bool listed[ACTIVITY_COUNT] = {[ACTIVITY_IDLE] = !pair->result->tree->show_idle};
    for (;;) {
        int largest = -1;
        double most = least_share * pair->sides[AFTER]->shown;
        for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
            double size =
                fmax(pair->sides[BEFORE]->activities[activity], pair->sides[AFTER]->activities[activity]);
            if (!listed[activity] && size > most) {
                largest = (int)activity;
                most = size;
            }
        }
        if (largest < 0)
            return;
        listed[largest] = true;
        /* These two differ from the roles of the same names, since Java threads take part. */
        bool is_also_role =
            (largest == ACTIVITY_JIT || largest == ACTIVITY_GC) && pair->measure != MEASURE_PATH;
        char *name =
            text_format("%s%s", activity_terms[largest].label, is_also_role ? ", on any thread" : "");
        add_row(pair, table, name, BOTH(pair, activities[largest]), BOTH(pair, shown));
        free(name);
    }
}

static void add_tiers(const struct pair *pair)
{
    struct table *table = start_table(pair, "Java tier", false);
    for (enum tier tier = 0; tier < TIER_COUNT; tier++)
        add_row(pair, table, tier_terms[tier].label, BOTH(pair, tiers[tier]), BOTH(pair, java));
}

static void add_heaviest(const struct pair *pair, const char *subject, const heavy_list *list)
{
    enum { MOST_ROWS = 5 };
    if (!list->count)
        return;
    struct table *table = start_table(pair, subject, true);
    table->names_are_code = true;
    for (size_t i = 0; i < list->count && i < MOST_ROWS; i++)
        add_row(pair, table, list->items[i].name, list->items[i].weights, BOTH(pair, shown));
}

static struct pair pair_of(const struct result *result, measure_id measure, table_list *tables)
{
    return (struct pair){
        result,
        {&result->sides[BEFORE].measures[measure], &result_subject(result)->measures[measure]},
        measure,
        tables};
}

table_list tables_make(const struct result *result)
{
    table_list tables = {0};
    struct pair path = pair_of(result, MEASURE_PATH, &tables);
    if (result_has(result, MEASURE_PATH))
        add_states(&path);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        struct pair pair = pair_of(result, measure, &tables);
        bool path_says_it =
            measure == MEASURE_PATH || (measure == MEASURE_WALL && result->measure == MEASURE_PATH);
        if (result_has(result, measure) && !path_says_it && (result->tree->form.jvm || result->is_diff))
            add_roles(&pair);
    }
    if (result_tier_measure(result) != MEASURE_UNSTATED) {
        struct pair tiered = pair_of(result, result_tier_measure(result), &tables);
        add_tiers(&tiered);
    }
    /* What the threads did is clearer in CPU time, where there is any. */
    struct pair pair = pair_of(
        result,
        result->measure == MEASURE_WALL && result_has(result, MEASURE_CPU) ? MEASURE_CPU : result->measure,
        &tables);
    fact_tables_add(&tables, result);
    if (!result_has(result, pair.measure))
        return tables;
    if (result->tree->form.jvm && pair.measure != MEASURE_STEPS)
        add_activities(&pair);
    add_heaviest(&pair, "package", &pair.sides[AFTER]->packages);
    add_heaviest(&pair, result->tree->form.jvm ? "method (self and native callees)" : "frame (self)",
                 &pair.sides[AFTER]->methods);
    return tables;
}

void tables_free(table_list *tables)
{
    ARRAY_EACH (table, *tables)
        string_list_free(&table->cells);
    free(tables->items);
}
