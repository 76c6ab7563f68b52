#include "render/text/json_facts.h"

#include <math.h>

json_t *json_of_figure(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

/* compilations.2 is the member "2" of the object "compilations". */
static void set_fact(json_t *object, const char *key, json_t *value)
{
    size_t length = strcspn(key, ".");
    if (key[length] && !json_object_getn(object, key, length))
        json_object_setn_new(object, key, length, JSON_PACK("{}"));
    if (key[length])
        json_object_set_new(json_object_getn(object, key, length), key + length + 1, value);
    else
        json_object_set_new(object, key, value);
}

static void set_top(json_t *object, const char *key, const struct facts *facts,
                    const struct name_counts *list)
{
    struct name_count top[FACTS_TOP];
    size_t count = facts_top(facts, list, top);
    if (count)
        json_object_set_new(object, key, JSON_PACK("[]"));
    for (size_t i = 0; i < count; i++)
        json_array_append_new(json_object_get(object, key), JSON_PACK("{ss so}", "name", top[i].name, "count",
                                                                      json_of_figure(top[i].count)));
}

json_t *json_of_facts(const struct facts *facts)
{
    json_t *object = JSON_PACK("{}");
    if (facts_collector(facts))
        json_object_set_new(object, "collector", json_string(facts_collector(facts)->name));
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        if (facts_know(facts, fact))
            set_fact(object, fact_terms[fact].key, json_of_figure(facts_value(facts, fact)));
    if (facts->of[FACT_READY_SECONDS].runs.count > 1) {
        json_t *repeats = JSON_PACK("[]");
        ARRAY_EACH (seconds, facts->of[FACT_READY_SECONDS].runs)
            json_array_append_new(repeats, json_of_figure(*seconds));
        json_object_set_new(object, "ready_repeats", repeats);
    }
    set_top(object, "deoptimized_methods", facts, &facts->deoptimized_methods);
    set_top(object, "deoptimization_reasons", facts, &facts->deoptimization_reasons);
    return object;
}

json_t *json_of_ready(const struct ready_change *ready)
{
    return JSON_PACK("{sf sf sf s[ff] sb sf sI sb}", "before", ready->before, "after", ready->after, "delta",
                     ready->after - ready->before, "interval", ready->low, ready->high, "changed",
                     ready->direction, "detectable", ready->detectable, "pairs",
                     (json_int_t)ready->pairs.count, "lockstep", ready->pairs.in_lockstep);
}

static json_t *json_of_load(const struct slice *slice, double weight)
{
    return json_real(round(1000 * slice_load(slice, weight)) / 1000);
}

static json_t *json_of_loads(const struct slice *slice, const struct term *terms, const double *weights,
                             int count)
{
    json_t *object = JSON_PACK("{}");
    for (int i = 0; i < count; i++)
        if (weights[i])
            json_object_set_new(object, terms[i].key, json_of_load(slice, weights[i]));
    return object;
}

json_t *json_of_timeline(const struct timeline *timeline)
{
    json_t *slices = JSON_PACK("[]");
    for (const struct slice *slice = timeline->slices; slice < timeline->slices + timeline->count; slice++)
        json_array_append_new(slices,
                              JSON_PACK("{so so so}", "roles",
                                        json_of_loads(slice, role_terms, slice->roles, ROLE_COUNT), "tiers",
                                        json_of_loads(slice, tier_terms, slice->tiers, TIER_COUNT), "paused",
                                        json_of_load(slice, slice->paused_ms)));
    size_t settles = timeline_jit_settles(timeline);
    return JSON_PACK("{ss sf sf so? so}", "measure", known_measures[timeline->measure].key, "start_ms",
                     timeline->start_ms, "slice_ms", timeline->slice_ms, "jit_settles_ms",
                     settles ? json_real(timeline_time_ms(timeline, settles)) : NULL, "slices", slices);
}
