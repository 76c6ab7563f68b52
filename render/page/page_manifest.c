#include "render/page/page_manifest.h"

#include "render/page/page_style.h"
#include "render/page/page_tree.h"
#include "render/picture/time_parts.h"
#include "render/picture/tooltip.h"
#include "render/text/json_pack.h"

static json_t *json_of_column(const struct result *result, int side, measure_id measure)
{
    const struct column *column = &result->tree->columns[side][measure];
    if (!column->runs.count)
        return json_null();
    return JSON_PACK("{ss si sf sf sb si}", "unit", unit_keys[column->unit], "runs", (int)column->runs.count,
                     "quantum", page_tree_quantum(result->tree, side, measure), "scale",
                     result_scale(result, side, measure) / (double)column->runs.count, "runnableIsKnown",
                     time_tells_runnable(result, measure, side), "ranBound",
                     time_ran_bound(result, measure, side));
}

static json_t *json_of_packages(const struct result *result, measure_id measure)
{
    const heavy_list *packages = &result_subject(result)->measures[measure].packages;
    json_t *array = JSON_PACK("[]");
    for (size_t i = 0; i < packages->count && i < CATEGORY_COLORS; i++)
        json_array_append_new(array, json_string(packages->items[i].name));
    return array;
}

/* Also gives the measure's findings their anchors. */
static json_t *json_of_marks(const struct result *result, measure_id measure, const uint32_t *numbers,
                             json_t *findings)
{
    json_t *array = JSON_PACK("[]");
    if (!result->comparisons[measure].made)
        return array;
    struct marks marks = marks_make(result, result->tree, measure);
    for (uint32_t node = 0; node < result->tree->nodes.count; node++)
        if (marks.of_node[node])
            json_array_append_new(array, JSON_PACK("[ii]", (int)numbers[node], marks.of_node[node]));
    for (size_t i = 0; i < result->findings.count; i++) {
        if (!marks.anchors[i])
            continue;
        uint32_t zoom = marks_zoom_target(result, &result->findings.items[i], marks.anchors[i]);
        json_object_set_new(json_array_get(findings, i), "anchor", json_integer(numbers[marks.anchors[i]]));
        json_object_set_new(json_array_get(findings, i), "zoom", json_integer(numbers[zoom]));
    }
    marks_free(&marks);
    return array;
}

static json_t *json_of_headings(const struct tree *tree, const uint32_t *numbers)
{
    json_t *array = JSON_PACK("[]");
    struct text label = {0};
    ARRAY(uint32_t) pending = {0};
    ARRAY_PUSH(pending, 0);
    while (pending.count) {
        uint32_t node = pending.items[--pending.count];
        const struct node *nodes = tree->nodes.items;
        describe_node(&label, tree, node);
        json_array_append_new(array, JSON_PACK("{si ss si}", "node", (int)numbers[node], "label", label.data,
                                               "role", nodes[node].role));
        text_truncate(&label, 0);
        for (uint32_t child = nodes[node].first_child; child; child = nodes[child].next_sibling)
            if (nodes[child].kind != NODE_FRAME)
                ARRAY_PUSH(pending, child);
    }
    free(pending.items);
    free(label.data);
    return array;
}

static json_t *json_of_patterns(const pattern_list *patterns)
{
    struct text text = {0};
    text_put(&text, "");
    ARRAY_EACH (pattern, *patterns) {
        text_put(&text, text.length ? "|" : "");
        text_add_printable(&text, pattern_expression(*pattern), strlen(pattern_expression(*pattern)));
    }
    json_t *string = json_string(text.data);
    free(text.data);
    return string;
}

static json_t *json_of_opening(const struct page *page)
{
    static const char *const colorings[] = {
        [COLOR_TYPE] = "type", [COLOR_PACKAGE] = "package", [COLOR_ACTIVITY] = "activity"};
    const struct picture_options *options = page->options;
    return JSON_PACK("{ss ss ss ss ss so sb sb sb sb sb sb}", "tab",
                     options->view == VIEW_TIMELINE ? "timeline" : "graph", "measure",
                     tree_measure(page->result->tree, page->result->measure)->key, "view",
                     options->view == VIEW_SIDE_BY_SIDE ? "both" : "diff", "color",
                     options->coloring == COLOR_DEFAULT ? "" : colorings[options->coloring], "theme",
                     page->theme == THEME_OF_SYSTEM ? "" : themes[page->theme].name, "search",
                     json_of_patterns(options->highlight), "full", options->full, "icicle", options->inverted,
                     "reversed", options->reversed, "raw", options->raw, "focus", options->focused, "idle",
                     page->result->tree->show_idle);
}

static json_t *json_of_measure(const struct result *result, measure_id measure, json_t *marks)
{
    /* Where the heading would be too long or too vague for a button. */
    static const char *const buttons[MOST_MEASURES] = {
        [MEASURE_WALL] = "Wall", [MEASURE_PATH] = "Path", [MEASURE_OTHER] = "Other"};
    const struct measure *row = catalog_measure(result->tree->catalog, measure);
    return JSON_PACK("{ss ss ss ss sb s[oo] so so so}", "key", row->key, "label",
                     buttons[measure] ? buttons[measure] : row->heading, "unmarked",
                     result_unmarked(result, measure), "noun", result_noun(result, measure), "compared",
                     result->comparisons[measure].made, "columns", json_of_column(result, BEFORE, measure),
                     json_of_column(result, AFTER, measure), "parts", page_time_parts(measure), "packages",
                     json_of_packages(result, measure), "marks", marks);
}

char *page_manifest(const struct page *page, const uint32_t *numbers, json_t *timeline)
{
    const struct result *result = page->result;
    json_t *labels = JSON_PACK("[]"), *findings = JSON_PACK("[]"), *measures = JSON_PACK("[]");
    for (int side = 0; side < result->tree->sides; side++)
        json_array_append_new(labels, json_string(result->sides[side].label));
    ARRAY_EACH (finding, result->findings)
        json_array_append_new(findings,
                              JSON_PACK("{ss ss si si}", "kind", finding_kind_keys[finding->kind], "measure",
                                        tree_measure(result->tree, finding->measure)->key, "role",
                                        finding->role, "anchor", 0));
    for (measure_id measure = 0; measure < measures_count(&result->tree->catalog->measures); measure++)
        json_array_append_new(
            measures, json_of_measure(result, measure, json_of_marks(result, measure, numbers, findings)));
    json_t *manifest =
        JSON_PACK("{so so so sb so so so}", "sides", labels, "findings", findings, "measures", measures,
                  "jvm", result->tree->form.jvm, "headings", json_of_headings(result->tree, numbers), "focus",
                  json_of_patterns(page->focus), "opening", json_of_opening(page));
    json_object_set_new(manifest, "timeline", timeline);
    json_object_update_new(manifest, page_style());
    char *text = memory_require(json_dumps(manifest, JSON_COMPACT));
    json_decref(manifest);
    return text;
}
