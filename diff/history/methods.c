#include "diff/history/methods.h"

static void add_methods(method_list *methods, const struct step *step)
{
    ARRAY_EACH (cause, step->causes) {
        bool is_new = cause->is_method;
        size_t first = step->before.first < step->after.first ? step->before.first : step->after.first;
        ARRAY_EACH (method, *methods) {
            if (strcmp(method->cause->name, cause->name) == 0) {
                method->first = first < method->first ? first : method->first;
                is_new = false;
            }
        }
        if (is_new)
            ARRAY_PUSH(*methods, (struct followed_method){cause, first});
    }
}

void methods_follow(struct history *history)
{
    for (size_t index = history->entries.count; index-- > 0;) {
        ARRAY_EACH (drift, history->drifts)
            if (drift->after.end == index + 1)
                add_methods(&history->methods, drift);
        if (entry_changed(&history->entries.items[index]))
            add_methods(&history->methods, &history->entries.items[index].step);
    }
    history->examiner.weigh(history->examiner.context);
}

static json_t *find_weight(const json_t *weights, const struct followed_method *method)
{
    return json_object_get(json_object_get(weights, method->cause->measure), method->cause->name);
}

bool methods_unweighed(const struct history *history, size_t entry)
{
    ARRAY_EACH (method, history->methods)
        if (method->first <= entry && !find_weight(history->entries.items[entry].weights, method))
            return true;
    return false;
}

void methods_weigh(const struct history *history, size_t entry, const struct tree *tree)
{
    json_t *weights = history->entries.items[entry].weights;
    ARRAY_EACH (method, history->methods) {
        if (method->first > entry)
            continue;
        const struct cause *cause = method->cause;
        measure_id measure = measures_find(&tree->catalog->measures, cause->measure);
        const struct column *column = measure == MEASURE_UNSTATED ? NULL : &tree->columns[BEFORE][measure];
        uint32_t name = catalog_find_name(tree->catalog, cause->name);
        if (!json_object_get(weights, cause->measure))
            json_object_set_new(weights, cause->measure, json_object());
        json_object_set_new(json_object_get(weights, cause->measure), cause->name,
                            column && column->runs.count ? json_real(method_total(tree, column, name))
                                                         : json_null());
    }
}

bool method_weight(const struct history_entry *entry, const struct followed_method *method, double *weight)
{
    const json_t *found = find_weight(entry->weights, method);
    *weight = json_number_value(found);
    return !entry->error && entry->step.after.first >= method->first && json_is_number(found);
}
