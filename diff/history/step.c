#include "diff/history/step.h"

#include <stddef.h>

#include "diff/words/setup.h"
#include "diff/words/sides.h"

#define FIGURES(member) \
    { \
        offsetof(struct measure_summary, member), \
            sizeof((struct measure_summary *)0)->member / sizeof(double) \
    }

/* The members of a summary that a record keeps, as one list of numbers. */
static const struct {
    size_t offset, count;
} kept[] = {FIGURES(shown),  FIGURES(shown_roles),   FIGURES(tiers), FIGURES(java),
            FIGURES(spread), FIGURES(startup_spread)}; // NOLINT(bugprone-sizeof-expression)

static void add_numbers(json_t *list, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(numbers[i]));
}

static json_t *record_measures(const struct catalog *catalog, const struct side_summary *side)
{
    json_t *measures = json_object();
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct measure_summary *summary = &side->measures[measure];
        if (!summary->runs)
            continue;
        json_t *numbers = json_array();
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            add_numbers(numbers, (const double *)((const char *)summary + kept[i].offset), kept[i].count);
        json_object_set_new(measures, catalog_measure(catalog, measure)->key,
                            json_pack("[iio]", (int)summary->runs, summary->unit, numbers));
    }
    return measures;
}

static json_t *record_facts(const struct facts *facts)
{
    json_t *object = json_object();
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!facts_know(facts, fact))
            continue;
        json_t *runs = json_array();
        add_numbers(runs, facts->of[fact].runs.items, facts->of[fact].runs.count);
        json_object_set_new(object, fact_terms[fact].key, runs);
    }
    return object;
}

/* NULL if the set-ups are alike. */
static json_t *record_setup_change(const struct setup_changes *changes)
{
    struct text text = {0};
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        if (changes->changed[key]) {
            text_put(&text, text.length ? "; " : "");
            word_setup_change(&text, changes, key);
        }
    }
    json_t *words = json_string(text.data);
    free(text.data);
    return words;
}

/* The sign of a measure's change, if a finding in that measure goes the same way; otherwise 0. */
static int confirmed_sign(const struct result *result, measure_id measure, double change)
{
    const finding_list *lists[] = {&result->findings, &result->repeats};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        ARRAY_EACH (finding, *lists[i])
            if (finding->measure == measure && finding->explained * change > 0)
                return change > 0 ? 1 : -1;
    return 0;
}

static json_t *record_signs(const struct result *result)
{
    json_t *signs = json_object();
    for (measure_id measure = 0; result->is_diff && measure < MOST_MEASURES; measure++) {
        if (!result_has(result, measure) || (measure == MEASURE_PATH && result->ready.of_load))
            continue;
        const struct measure_summary *before = &result->sides[BEFORE].measures[measure],
                                     *after = &result->sides[AFTER].measures[measure];
        double change = measure == MEASURE_PATH
                            ? result_ready_ms(result, AFTER) - result_ready_ms(result, BEFORE)
                        : startup_stands_for(measure, after->shown_roles[ROLE_STARTUP], after->shown)
                            ? after->shown_roles[ROLE_STARTUP] - before->shown_roles[ROLE_STARTUP]
                            : after->shown - before->shown;
        json_object_set_new(signs, catalog_measure(result->tree->catalog, measure)->key,
                            json_integer(confirmed_sign(result, measure, change)));
    }
    if (result->ready.direction)
        json_object_set_new(signs, result->ready.of_load ? SIGN_OF_LOAD : SIGN_OF_READY,
                            json_integer(result->ready.direction));
    return signs;
}

json_t *step_record(const struct result *result)
{
    const struct catalog *catalog = result->tree->catalog;
    json_t *causes = json_array();
    ARRAY_EACH (finding, result->findings)
        json_array_append_new(causes,
                              json_pack("[ssssfbbb]", finding->name, finding->title, finding->change,
                                        catalog_measure(catalog, finding->measure)->key,
                                        finding->after - finding->before, finding->kind == FINDING_FRAME,
                                        finding->kind != FINDING_OVERALL || finding->starved,
                                        finding->place == PATH_OFF));
    struct text headline = {0};
    text_put(&headline, result->is_diff ? result->headline : "Baseline: ");
    if (!result->is_diff)
        word_description(&headline, result);
    json_t *record = json_pack(
        "{si so ss so sb so so so*}", "verdict", result->verdict, "signs", record_signs(result), "headline",
        headline.data, "causes", causes, "jvm", result->tree->form.jvm, "measures",
        record_measures(catalog, result_subject(result)), "facts",
        record_facts(&result_subject(result)->facts), "setup_change", record_setup_change(&result->setup));
    free(headline.data);
    return memory_require(record);
}

void step_restore(struct step *step, json_t *record)
{
    step->record = record;
    step->verdict = (enum verdict)json_integer_value(json_object_get(record, "verdict"));
    step->headline = step_text(step, "headline");
    json_t *causes = json_object_get(record, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        struct cause cause;
        int is_method, is_particular, is_background;
        if (json_unpack(json_array_get(causes, i), "[ssssfbbb]", &cause.name, &cause.title, &cause.change,
                        &cause.measure, &cause.delta, &is_method, &is_particular, &is_background) < 0)
            continue;
        cause.is_method = is_method;
        cause.is_particular = is_particular;
        cause.is_background = is_background;
        ARRAY_PUSH(step->causes, cause);
    }
}

static void restore_measure(struct measure_summary *summary, const json_t *record)
{
    summary->runs = (size_t)json_integer_value(json_array_get(record, 0));
    summary->unit = (enum unit)json_integer_value(json_array_get(record, 1));
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        for (size_t j = 0; j < kept[i].count; j++)
            ((double *)((char *)summary + kept[i].offset))[j] =
                json_number_value(json_array_get(json_array_get(record, 2), next++));
}

void step_restore_summary(const struct step *step, struct measures *measures, struct side_summary *summary)
{
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(step->record, "measures"), key, value) {
        measure_id measure = measures_add(measures, key);
        if (measure != MEASURE_UNSTATED)
            restore_measure(&summary->measures[measure], value);
    }
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        const json_t *runs = json_object_get(json_object_get(step->record, "facts"), fact_terms[fact].key);
        for (size_t i = 0; i < json_array_size(runs); i++)
            facts_observe(&summary->facts, fact, FROM_USER, json_number_value(json_array_get(runs, i)));
    }
}

int step_sign_of_method(const struct step *step, const struct cause *method)
{
    double delta = 0;
    ARRAY_EACH (cause, step->causes)
        delta += cause->is_method && strcmp(cause->name, method->name) == 0 ? cause->delta : 0;
    return (delta > 0) - (delta < 0);
}

void step_free(struct step *step)
{
    free(step->causes.items);
    *step = (struct step){0};
}
