#include "render/text/json.h"

#include "render/text/json_facts.h"
#include "render/text/json_setup.h"

static json_t *json_of_shares(const struct term *terms, const double *weights, int count)
{
    json_t *object = JSON_PACK("{}");
    for (int i = 0; i < count; i++)
        json_object_set_new(object, terms[i].key, json_real(weights[i]));
    return object;
}

static json_t *json_of_heaviest(const heavy_list *list)
{
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (heavy, *list)
        json_array_append_new(array, JSON_PACK("{ss sf}", "name", heavy->name, "weight", heavy->weight));
    return array;
}

static json_t *json_of_measure(const struct measure_summary *summary)
{
    json_t *object =
        JSON_PACK("{sI ss sf sf so so so so so}", "runs", (json_int_t)summary->runs, "unit",
                  unit_keys[summary->unit], "total", summary->total, "idle", summary->idle, "roles",
                  json_of_shares(role_terms, summary->roles, ROLE_COUNT), "tiers",
                  json_of_shares(tier_terms, summary->tiers, TIER_COUNT), "activities",
                  json_of_shares(activity_terms, summary->activities, ACTIVITY_COUNT), "methods",
                  json_of_heaviest(&summary->methods), "packages", json_of_heaviest(&summary->packages));
    double states[STATE_COUNT] = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        for (enum state state = 0; state < STATE_COUNT; state++)
            states[state] += summary->states[role][state];
    if (summary->has_states)
        json_object_set_new(object, "states", json_of_shares(state_terms, states, STATE_COUNT));
    return object;
}

json_t *json_of_side(const struct catalog *catalog, const struct side_summary *side)
{
    json_t *measures = JSON_PACK("{}");
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (side->measures[measure].runs)
            json_object_set_new(measures, catalog_measure(catalog, measure)->key,
                                json_of_measure(&side->measures[measure]));
    return JSON_PACK("{ss so so so}", "label", side->label, "measures", measures, "facts",
                     json_of_facts(&side->facts), "setup", json_of_setup(&side->facts));
}

static json_t *json_of_names(const struct catalog *catalog, const uint32_t *names, size_t count)
{
    json_t *array = JSON_PACK("[]");
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(catalog_text(catalog, names[i])));
    return array;
}

static json_t *json_of_finding(const struct catalog *catalog, const struct finding *finding)
{
    json_t *object =
        JSON_PACK("{ss ss ss ss? so sf sf sf s[ff] ss}", "kind", finding_kind_keys[finding->kind], "measure",
                  catalog_measure(catalog, finding->measure)->key, "name", finding->name, "role",
                  finding->role < ROLE_COUNT ? role_terms[finding->role].key : NULL, "path",
                  json_of_names(catalog, finding->path.items, finding->path.count), "before", finding->before,
                  "after", finding->after, "delta", finding->after - finding->before, "interval",
                  finding->low, finding->high, "detail", finding->detail);
    json_object_set_new(object, "on_path",
                        finding->place ? json_boolean(finding->place == PATH_ON) : json_null());
    if (finding->kind == FINDING_FRAME)
        json_object_update_new(
            object,
            JSON_PACK("{so ss? sb}", "own_frames",
                      json_of_names(catalog, finding->chain.items, finding->chain.count), "time_in",
                      finding->time_in == INTERN_NONE ? NULL : catalog_text(catalog, finding->time_in),
                      "partial", finding->partial));
    if (finding->kind == FINDING_TIER)
        json_object_update_new(object, JSON_PACK("{sf sf}", "share_before", finding->shares[BEFORE],
                                                 "share_after", finding->shares[AFTER]));
    return object;
}

json_t *json_of_findings(const struct catalog *catalog, const finding_list *findings)
{
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (finding, *findings)
        json_array_append_new(array, json_of_finding(catalog, finding));
    return array;
}

json_t *json_of_limits(const struct result *result)
{
    static const char *const outcomes[] = {[LIMIT_WITHIN] = "within",
                                           [LIMIT_OPEN] = "undecided",
                                           [LIMIT_IN_DOUBT] = "undecided",
                                           [LIMIT_EXCEEDED] = "exceeded"};
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (outcome, result->limits)
        json_array_append_new(
            array, JSON_PACK("{ss ss sb sb ss sf sf}", "limit", outcome->limit->text, "outcome",
                             outcomes[outcome->standing], "exceeded", outcome->standing == LIMIT_EXCEEDED,
                             "matched", true, "measure",
                             outcome->limit->of_classes ? "classes"
                                                        : tree_measure(result->tree, outcome->measure)->key,
                             "growth", outcome->growth, "allowed", outcome->allowed));
    return array;
}

json_t *json_of_result(const struct result *result)
{
    json_t *object = JSON_PACK("{si}", "schema", JSON_SCHEMA), *notes = JSON_PACK("[]");
    if (result->is_diff) {
        const struct comparison *comparison = &result->comparisons[result->measure];
        json_object_update_new(
            object, JSON_PACK("{ss ss ss s{sf sf} so so so}", "verdict", verdict_keys[result->verdict],
                              "headline", result->headline, "measure",
                              tree_measure(result->tree, result->measure)->key, "detectable", "overall",
                              result_detectable(result), "local", comparison->detectable_local, "before",
                              json_of_side(result->tree->catalog, &result->sides[BEFORE]), "after",
                              json_of_side(result->tree->catalog, &result->sides[AFTER]), "findings",
                              json_of_findings(result->tree->catalog, &result->findings)));
        json_object_set_new(object, "limits", json_of_limits(result));
        json_object_set_new(object, "setup_changes", json_of_setup_changes(&result->setup));
        if (comparison->made && result->measure == MEASURE_PATH)
            json_object_set_new(object, "rest", json_real(result_rest_ms(result)));
        if (result->ready.judged)
            json_object_set_new(object, result->ready.of_load ? "load" : "ready",
                                json_of_ready(&result->ready));
    } else {
        json_object_set_new(object, "headline", json_string(result->headline));
        json_object_update_new(object, json_of_side(result->tree->catalog, &result->sides[0]));
    }
    for (int side = 0; side < result->tree->sides; side++)
        if (result->tree->timelines[side].count)
            json_object_set_new(result->is_diff ? json_object_get(object, side_name(side)) : object,
                                "timeline", json_of_timeline(&result->tree->timelines[side]));
    if (result->sources.known)
        json_object_set_new(object, "classes", json_of_classes(result));
    ARRAY_EACH (note, result->notes)
        json_array_append_new(notes, JSON_PACK("{ss ss}", "id", note->id, "text", note->text));
    json_object_set_new(object, "notes", notes);
    return object;
}

void json_write(FILE *out, json_t *value)
{
    json_dumpf(value, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', out);
    json_decref(value);
}
