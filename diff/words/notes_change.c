#include "diff/words/figures.h"
#include "diff/words/notes.h"

/* With less of the CPU than this, the JIT is not what keeps the startup thread from it. */
static const double competing_jit_share = 0.2;

static void starved(struct text *text, const struct result *result)
{
    if (!result->starvation.found)
        return;
    int side = result->starvation.side;
    const struct measure_summary *before = result->sides[BEFORE].measures,
                                 *after = result->sides[AFTER].measures;
    const struct measure_summary *cpu = &result->sides[side].measures[MEASURE_CPU];
    enum unit wall_unit = after[MEASURE_WALL].unit;
    text_printf(text, "On %s, the startup thread waits for the CPU: ", result->sides[side].label);
    if (result->measure == MEASURE_PATH) {
        const double *from = before[MEASURE_PATH].states[ROLE_STARTUP],
                     *to = after[MEASURE_PATH].states[ROLE_STARTUP];
        text_printf(text, "its time without one went from %s to %s, its time running from %s to %s",
                    amount(from[STATE_STARVED], UNIT_MS).text, amount(to[STATE_STARVED], UNIT_MS).text,
                    amount(from[STATE_RUNNING], UNIT_MS).text, amount(to[STATE_RUNNING], UNIT_MS).text);
    } else {
        text_printf(text, "its time awake went from %s to %s, its CPU time from %s to %s",
                    short_amount(summary_awake(&before[MEASURE_WALL], ROLE_STARTUP), wall_unit).text,
                    amount(summary_awake(&after[MEASURE_WALL], ROLE_STARTUP), wall_unit).text,
                    short_amount(before[MEASURE_CPU].roles[ROLE_STARTUP], cpu->unit).text,
                    amount(after[MEASURE_CPU].roles[ROLE_STARTUP], cpu->unit).text);
    }
    double all = summary_all_busy(cpu), jit = summary_compilers(cpu);
    if (jit > competing_jit_share * all)
        text_printf(text, ", while the JIT takes %s of the CPU", percent(jit, all).text);
    text_put(text, ".");
}

static void collector_changed(struct text *text, const struct result *result)
{
    const struct collector *before = facts_collector(&result->sides[BEFORE].facts),
                           *after = facts_collector(&result->sides[AFTER].facts);
    if (!before || !after || before == after)
        return;
    text_printf(text, "The collector changed from %s to %s", before->name, after->name);
    const struct collector *fallback = collector_is_fallback(before) ? before : after;
    if (collector_is_fallback(fallback) &&
        !setup_flag(fallback == before ? &result->setup.before : &result->setup.after, fallback->flag))
        text_printf(text, "; the JVM picks %s %s. Name a collector to keep it fixed.", fallback->name,
                    fallback->picked_when);
    else
        text_put(text, ". Check that this was meant.");
}

static void cpu_hides_waiting(struct text *text, const struct result *result)
{
    bool fell_back[MAX_SIDES];
    for (int side = BEFORE; side <= AFTER; side++)
        fell_back[side] = collector_is_fallback(facts_collector(&result->sides[side].facts));
    if (!result->tree->form.jvm || !result_has(result, MEASURE_CPU) || result_has(result, MEASURE_WALL) ||
        (result->verdict != VERDICT_UNCHANGED && fell_back[BEFORE] == fell_back[AFTER]))
        return;
    text_put(
        text,
        "CPU profiles cannot show a thread that waits for a CPU, a lock or I/O. Wall profiles (event=wall) "
        "of both sides would show the waiting.");
}

static void uniform_change(struct text *text, const struct result *result)
{
    if (!result->findings.count || result->findings.items[0].kind != FINDING_OVERALL ||
        result->starvation.found)
        return;
    text_put(text,
             "A change in every frame alike comes from the CPU count, throttling, another machine or another "
             "sampling interval. Record both sides in turn on one machine to rule those out.");
}

static void doubtful_park(struct text *text, const struct result *result)
{
    const struct doubtful_park *park = &result->comparisons[MEASURE_WALL].park;
    if (result_doubts_park(result))
        text_printf(text,
                    "The startup thread waits %s longer in %s. Programs park there after Ready, and "
                    "collapsed stacks do not say when a wait came. Record to JFR, which does; or name it "
                    "with --idle if it is that park.",
                    amount(park->growth, result_unit(result, MEASURE_WALL)).text,
                    catalog_text(result->tree->catalog, park->caller));
}

static void matched(struct text *text, const struct result *result)
{
    const struct matches *matches = result->tree->matches;
    const struct catalog *catalog = result->tree->catalog;
    size_t renamed = 0, wrappers = 0;
    const char *old = NULL, *new = NULL, *wrapper = NULL;
    for (uint32_t name = 0; matches && name < matches->count; name++) {
        const char *own = catalog_text(catalog, name);
        if (matches->names[name] != name && (!renamed++ || strcmp(own, old) < 0)) {
            old = own;
            new = catalog_text(catalog, matches->names[name]);
        }
        if (matches->standings[name] >= STANDING_WRAPPER && (!wrappers++ || strcmp(own, wrapper) < 0))
            wrapper = own;
    }
    if (old)
        text_printf(text, "Taken as renamed: %s, such as %s to %s. ", counted((double)renamed, "frame").text,
                    old, new);
    if (wrapper)
        text_printf(text, "Taken out of the stacks: %s of work that both sides do, such as %s. ",
                    counted((double)wrappers, "wrapper").text, wrapper);
    if (text->data)
        text_put(text, "What is left of their change is judged; --exact-names keeps them apart.");
}

static void moved_work(struct text *text, const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    if (comparison->made && comparison->moved != INTERN_NONE)
        text_printf(text, "Work moved to or from %s; only what is left of its change is judged.",
                    catalog_text(result->tree->catalog, comparison->moved));
}

static void handed_over(struct text *text, const struct result *result)
{
    const struct comparison *cpu = &result->comparisons[MEASURE_CPU];
    if (cpu->made && cpu->handed_over.name != INTERN_NONE)
        text_printf(text,
                    "%s moved %s the startup thread; in CPU, only what is left of its change is judged.",
                    catalog_text(result->tree->catalog, cpu->handed_over.name),
                    cpu->handed_over.to == ROLE_STARTUP ? "onto" : "off");
}

static void one_sided_measure(struct text *text, const struct result *result)
{
    for (int i = 0; i < MAX_SIDES * MOST_MEASURES; i++) {
        const struct side_summary *side = &result->sides[i / MOST_MEASURES];
        measure_id measure = i % MOST_MEASURES;
        if (side->measures[measure].runs && !result_has(result, measure) && measure != MEASURE_PATH)
            text_printf(text, "%sOnly %s has %s profiles, so they were not compared.",
                        text->length ? " " : "", side->label, tree_measure(result->tree, measure)->key);
    }
}

static void normalized(struct text *text, const struct result *result)
{
    if (result->normalized)
        text_printf(text, "Shares are compared: every run was scaled to the mean total of %s.",
                    result->sides[BEFORE].label);
}

const struct note_rule change_rules[] = {
    {"starved", starved, true},
    {"collector-changed", collector_changed, true},
    {"uniform-change", uniform_change, true},
    {"cpu-only", cpu_hides_waiting, true},
    {"doubtful-park", doubtful_park, true},
    {"normalized", normalized, true},
    {"handed-over", handed_over, true},
    {"matched", matched, false},
    {"moved", moved_work, false},
    {"one-sided-measure", one_sided_measure, false},
    {0},
};
