#include "diff/words/setup_causes.h"

#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/setup.h"

/* Of the change in time: what a change of set-up must account for to be named as its cause. */
static const double causing_share = 0.4;

/* What one method must account for to make the set-up a side issue. */
static const double sufficient_share = 2. / 3;

/* Starts of one build differ by less than this share of their classes, and a jar by fewer than these. */
static const double repeatable_share = 0.01, repeatable_classes = 10;

/* As many as a sentence can list. */
enum { MOST_SOURCES = 4 };

static double shown_change(const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    return comparison->whole[AFTER] - comparison->whole[BEFORE];
}

static bool accounts_for_verdict(const struct result *result, double change)
{
    int direction = result->verdict == VERDICT_SLOWER ? 1 : result->verdict == VERDICT_FASTER ? -1 : 0;
    return result->comparisons[result->measure].made && !result->normalized && change * direction > 0 &&
           shown_change(result) * direction > 0 && change / shown_change(result) >= causing_share;
}

/* "237 ms more", "237 ms more CPU". */
static void add_size(struct text *text, const struct result *result, double change)
{
    TEXT_PUT_ALL(text, amount(fabs(change), result_unit(result, result->measure)).text,
                 change > 0 ? " more" : " less");
    if (result->measure != MEASURE_PATH)
        TEXT_PUT_ALL(text, " ", result_noun(result, result->measure));
}

static void add_agent_cause(struct text *text, const struct result *result)
{
    const name_pairs *agents = &result->setup.pairs[SETUP_AGENTS];
    double change = agents_time(result->tree, AFTER, result->measure) -
                    agents_time(result->tree, BEFORE, result->measure);
    if (!accounts_for_verdict(result, change))
        return;
    struct name_pair agent = agents->items[0];
    if (agents->count > 1 || (agent.before && agent.after)) {
        add_size(text, result, change);
        text_put(text, " in agents, with ");
        word_setup_change(text, &result->setup, SETUP_AGENTS);
    } else {
        text_printf(text, "the agent %s was %s %s", pair_name(agent),
                    agent.after ? "added, and takes" : "removed, which took",
                    amount(fabs(change), result_unit(result, result->measure)).text);
        if (result->measure != MEASURE_PATH)
            TEXT_PUT_ALL(text, " of ", result_noun(result, result->measure));
    }
}

static double loading_time(const struct result *result, int side)
{
    return class_loading_in(result->sides[side].measures[result->measure].activities);
}

/* How many of the classes it spares the JVM. */
static int reach_of(enum cds cds)
{
    return cds == CDS_AOT ? 3 : cds == CDS_APPLICATION ? 2 : cds == CDS_OFF ? 0 : 1;
}

static void add_archive_cause(struct text *text, const struct result *result)
{
    const struct setup *before = &result->setup.before, *after = &result->setup.after;
    double change = loading_time(result, AFTER) - loading_time(result, BEFORE);
    int gain = reach_of(after->cds) - reach_of(before->cds);
    if (!accounts_for_verdict(result, change) || gain * change > 0)
        return;
    if (after->cds == CDS_REJECTED)
        text_printf(text, "the %s was rejected", word_archive(after));
    else if (after->cds == CDS_OFF)
        text_put(text, "CDS is off");
    else if (gain < 0)
        text_printf(text, "the %s is no longer used", word_archive(before));
    else if (gain > 0)
        text_printf(text, "%s %s is in use", cds_is_own(after->cds) ? "the" : "the JDK's",
                    word_archive(after));
    else
        return;
    text_put(text, ", so class loading takes ");
    add_size(text, result, change);
}

bool word_setup_cause(struct text *text, const struct result *result, const char *separator)
{
    struct text cause = {0};
    if (result->setup.changed[SETUP_AGENTS])
        add_agent_cause(&cause, result);
    if (result->setup.changed[SETUP_CDS] && !cause.data)
        add_archive_cause(&cause, result);
    if (cause.data)
        TEXT_PUT_ALL(text, separator, cause.data);
    free(cause.data);
    return cause.length;
}

static const struct source_row *row_of(const struct sources *sources, struct name_pair jar)
{
    ARRAY_EACH (row, sources->rows)
        if (strcmp(pair_name(row->names), pair_name(jar)) == 0)
            return row;
    return NULL;
}

/*
 * An upgrade goes by the name of the first library to be loaded, which is the framework that brought the
 * others; an addition or a removal by its largest jar. Unloaded jars come last.
 */
static double prominence(const struct sources *sources, struct name_pair jar, bool is_upgrade)
{
    const struct source_row *row = row_of(sources, jar);
    bool has_versions = jar.before && jar.after;
    double rank = !row           ? 0
                  : has_versions ? 1 / (2 + (double)row->first_use)
                                 : 1 - 1 / (2 + fabs(source_growth(row)));
    return rank + (has_versions == is_upgrade);
}

static void add_libraries(struct text *text, const struct result *result)
{
    enum { MOST_WEIGHED = 2000 }; /* each is looked up among the sources */
    const name_pairs *jars = &result->setup.pairs[SETUP_JARS];
    size_t count = 0, added = 0, gone = 0;
    ARRAY_EACH (jar, *jars) {
        count += !setup_is_main_jar(&result->setup, *jar);
        added += !jar->before;
        gone += !jar->after;
    }
    const struct name_pair *first = NULL;
    double best = -1;
    for (size_t i = 0; i < jars->count && i < MOST_WEIGHED; i++) {
        double rank = prominence(&result->sources, jars->items[i], 3 * (count - added - gone) >= count);
        if (!setup_is_main_jar(&result->setup, jars->items[i]) && rank > best) {
            first = &jars->items[i];
            best = rank;
        }
    }
    if (!first)
        return;
    word_pair(text, *first);
    if (count > 1)
        TEXT_PUT_ALL(text, " and ", counted((double)count - 1, "other jar").text);
    text_put(text, added == count ? " added" : gone == count ? " removed" : count > 1 ? " changed" : "");
    double growth = round(result->sources.classes[AFTER]) - round(result->sources.classes[BEFORE]);
    if (fabs(growth) >= repeatable_classes)
        text_printf(text, " (%s classes)", signed_number(growth).text);
}

static bool one_method_explains(const struct result *result)
{
    const struct finding *first = result->findings.count ? result->findings.items : NULL;
    return first && first->kind == FINDING_FRAME && first->measure == result->measure &&
           (first->activity == ACTIVITY_OWN_CODE || first->activity == ACTIVITY_WAITING) &&
           first->explained / shown_change(result) >= sufficient_share;
}

void word_setup_context(struct text *text, const struct result *result)
{
    enum { MOST_NAMED = 2, LONGEST = 120 };
    static const enum setup_key order[] = {SETUP_JDK,  SETUP_CPU_LIMIT, SETUP_AGENTS, SETUP_CDS,
                                           SETUP_JARS, SETUP_FLAGS,     SETUP_CPUS};
    const bool *changed = result->setup.changed;
    for (size_t i = 0, named = 0; i < COUNT_OF(order) && named < MOST_NAMED && !one_method_explains(result);
         i++) {
        enum setup_key key = order[i];
        /* These two would say the same again. */
        if (!changed[key] || (key == SETUP_CPUS && changed[SETUP_CPU_LIMIT]) ||
            (key == SETUP_FLAGS && changed[SETUP_CDS]))
            continue;
        struct text words = {0};
        if (key == SETUP_JARS)
            add_libraries(&words, result);
        else
            word_setup_change(&words, &result->setup, key);
        if (words.length && words.length <= LONGEST)
            TEXT_PUT_ALL(text, named++ ? " and " : ", with ", words.data);
        free(words.data);
    }
}

/* The collector and the CPUs have notes of their own. */
void note_setup_changed(struct text *text, const struct result *result)
{
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        if (!result->setup.changed[key] || key == SETUP_COLLECTOR || key == SETUP_CPUS ||
            key == SETUP_CPU_LIMIT)
            continue;
        text_put(text, text->length ? "; " : "The set-up changed: ");
        word_setup_change(text, &result->setup, key);
    }
    if (text->data)
        text_put(text, ".");
}

/* The sources that changed most, in that direction or in either for 0. */
static void add_sources(struct text *text, const struct sources *sources, const char *opening, int direction)
{
    int count = 0;
    ARRAY_EACH (row, sources->rows) {
        double growth = round(source_growth(row));
        if (count == MOST_SOURCES || fabs(growth) < repeatable_classes || growth * direction < 0)
            continue;
        text_put(text, count++ ? "; " : opening);
        word_pair(text, row->names);
        TEXT_PUT_ALL(text,
                     !row->names.before  ? " (new): "
                     : !row->names.after ? " (gone): "
                                         : ": ",
                     signed_number(growth).text);
        /* In a jar that both sides have, a change in time may be noise. */
        double path_ms = row->path_ms[BEFORE] + row->path_ms[AFTER];
        if (path_ms && !(row->names.before && row->names.after))
            TEXT_PUT_ALL(text, ", with ", amount(path_ms, UNIT_MS).text, " of the path");
    }
}

void note_classes_changed(struct text *text, const struct result *result)
{
    const struct sources *sources = &result->sources;
    double before = nearbyint(sources->classes[BEFORE]), after = nearbyint(sources->classes[AFTER]);
    if (!result->is_diff || !sources->rows.count ||
        fmax(fabs(after - before), fabs(source_growth(sources->rows.items))) <
            fmax(repeatable_share * before, repeatable_classes))
        return;
    /* Beside it stand the counts of the timed starts, which differ a little. */
    bool has_other_count = result->sides[AFTER].facts.of[FACT_CLASSES_LOADED].provenance == FROM_RECORD;
    text_printf(text, "Classes loaded%s went from %s to %s (%s)",
                has_other_count ? " under the recorder" : "", plain_number(before).text,
                plain_number(after).text, signed_number(after - before).text);
    add_sources(text, sources, ". Most of all, ", 0);
    text_put(text, ".");
}

void word_class_limit(struct text *text, const struct result *result, const struct limit_outcome *outcome)
{
    double before = nearbyint(outcome->before), after = nearbyint(outcome->before + outcome->change);
    text_printf(text, "classes loaded went from %s to %s (%s, or %s)", plain_number(before).text,
                plain_number(after).text, signed_number(after - before).text,
                percent(fabs(outcome->change), outcome->before).text);
    if (outcome->standing == LIMIT_OPEN)
        text_put(text, ", but the runs of one side differ by as much");
    else if (outcome->standing == LIMIT_EXCEEDED)
        add_sources(text, &result->sources, "; the cause is ", 1);
    text_put(text, ".");
}

void note_setup_varies(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++) {
        const struct setup *setup = side == BEFORE ? &result->setup.before : &result->setup.after;
        size_t start = text->length;
        for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
            if (!setup->of[key].varies || key == SETUP_COLLECTOR)
                continue;
            if (text->length == start)
                text_printf(text, "The runs of %s differ in set-up (", result->sides[side].label);
            else
                text_put(text, ", ");
            text_put(text, setup_terms[key].label);
        }
        if (text->length > start)
            text_put(text, "), so they are not repeats of one configuration. ");
    }
    if (text->data)
        text_put(text, "Compare them as separate sides.");
}
