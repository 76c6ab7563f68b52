#include "render/text/json_setup.h"

#include "diff/words/setup.h"
#include "render/text/json_facts.h"

static json_t *json_of_value(const struct setup *setup, enum setup_key key)
{
    const struct setup_value *value = &setup->of[key];
    if (setup_is_number(key))
        return json_of_figure(value->number);
    if (!setup_is_list(key))
        return json_string(value->names.items[0]);
    json_t *names = JSON_PACK("[]");
    ARRAY_EACH (name, value->names)
        json_array_append_new(names, json_string(*name));
    return names;
}

json_t *json_of_setup(const struct facts *facts)
{
    struct setup setup = setup_of(facts);
    json_t *object = JSON_PACK("{}"), *varying = JSON_PACK("[]");
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        if (setup.of[key].known)
            json_object_set_new(object, setup_terms[key].key, json_of_value(&setup, key));
        if (setup.of[key].varies)
            json_array_append_new(varying, json_string(setup_terms[key].key));
    }
    if (json_array_size(varying))
        json_object_set(object, "varies", varying);
    json_decref(varying);
    setup_free(&setup);
    return object;
}

json_t *json_of_setup_changes(const struct setup_changes *changes)
{
    json_t *array = JSON_PACK("[]");
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        if (!changes->changed[key])
            continue;
        struct text words = {0};
        word_setup_change(&words, changes, key);
        json_t *change = JSON_PACK("{ss so so ss}", "key", setup_terms[key].key, "before",
                                   json_of_value(&changes->before, key), "after",
                                   json_of_value(&changes->after, key), "text", words.data);
        if (setup_is_list(key)) {
            json_t *items = JSON_PACK("[]");
            ARRAY_EACH (pair, changes->pairs[key])
                json_array_append_new(items,
                                      JSON_PACK("{ss? ss?}", "before", pair->before, "after", pair->after));
            json_object_set_new(change, "items", items);
        }
        json_array_append_new(array, change);
        free(words.data);
    }
    return array;
}

/* A diff has "before" and "after", and one side a "count". */
static void set_figures(json_t *object, const struct result *result, const double *figures)
{
    for (int side = 0; side < result->tree->sides; side++)
        json_object_set_new(object, result->is_diff ? side_name(side) : "count",
                            json_of_figure(figures[side]));
}

json_t *json_of_classes(const struct result *result)
{
    json_t *object = JSON_PACK("{}"), *rows = JSON_PACK("[]");
    set_figures(object, result, result->sources.classes);
    ARRAY_EACH (row, result->sources.rows) {
        json_t *entry = JSON_PACK("{ss}", "source", pair_name(row->names));
        if (row->names.before && row->names.after && !pair_is_same(row->names))
            json_object_set_new(entry, "source_before", json_string(row->names.before));
        set_figures(entry, result, row->classes);
        if (result->sources.has_path)
            json_object_set_new(entry, "path_ms",
                                result->is_diff ? JSON_PACK("{sf sf}", "before", row->path_ms[BEFORE],
                                                            "after", row->path_ms[AFTER])
                                                : json_real(row->path_ms[BEFORE]));
        json_array_append_new(rows, entry);
    }
    json_object_set_new(object, "by_source", rows);
    return object;
}
