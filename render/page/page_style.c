#include "render/page/page_style.h"

#include "render/picture/labels.h"
#include "render/picture/paint.h"
#include "render/picture/swatches.h"
#include "render/text/json_pack.h"

static json_t *json_of_labels(const struct term *terms, int count)
{
    json_t *array = JSON_PACK("[]");
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_string(terms[i].label));
    return array;
}

json_t *page_color(uint32_t color)
{
    return JSON_PACK("{so so}", "fill", json_sprintf("#%06x", color), "ink",
                     json_sprintf("#%06x", ink_on(color)));
}

static json_t *json_of_colors(const uint32_t *colors, int count)
{
    json_t *array = JSON_PACK("[]");
    for (int i = 0; i < count; i++)
        json_array_append_new(array, page_color(colors[i]));
    return array;
}

static json_t *json_of_palette(const struct theme *theme)
{
    json_t *palette = JSON_PACK("{}");
    for (int id = 0; id < SWATCH_COUNT; id++) {
        struct swatch swatch = swatch_of(theme, id);
        json_t *entry = JSON_PACK("{so ss ss*}", "color", page_color(swatch.color), "meaning",
                                  swatch.text_on_page ? swatch.text_on_page : swatch.text, "outline",
                                  swatch.shape == SHAPE_FILL ? NULL : swatch.key);
        if (!json_object_get(palette, swatch.key))
            json_object_set_new(palette, swatch.key, swatch_is_in_group(id) ? JSON_PACK("[]") : entry);
        if (swatch_is_in_group(id))
            json_array_append_new(json_object_get(palette, swatch.key), entry);
    }
    return palette;
}

static json_t *json_of_theme(const struct theme *theme)
{
    return JSON_PACK("{ss so so so so so so}", "name", theme->name, "palette", json_of_palette(theme),
                     "roles", json_of_colors(theme->roles, ROLE_COUNT), "flames",
                     json_of_colors(theme->flames, CATEGORY_COLORS), "background",
                     page_color(theme->background), "ink", page_color(theme->ink), "muted",
                     page_color(theme->muted));
}

json_t *page_style(void)
{
    json_t *rules = JSON_PACK("{sf sf sf si si}", "foldShare", FOLD_SHARE, "leastBandShare", LEAST_BAND_SHARE,
                              "leastTypeShare", LEAST_TYPE_SHARE, "leastLetters", LEAST_LETTERS,
                              "longestLabel", LONGEST_LABEL);
    json_t *words = JSON_PACK("{ss ss}", "folded", FOLDED_REMARK, "awake", AWAKE_LABEL);
    json_t *themes_by_name = JSON_PACK("{}");
    for (int theme = 0; theme < THEME_COUNT; theme++)
        json_object_set_new(themes_by_name, themes[theme].name, json_of_theme(&themes[theme]));
    return JSON_PACK("{so so so so so so si s{si si si}}", "rules", rules, "words", words, "themes",
                     themes_by_name, "types", json_of_labels(frame_type_terms, FRAME_TYPE_COUNT), "tiers",
                     json_of_labels(tier_terms, TIER_COUNT), "activities",
                     json_of_labels(activity_terms, ACTIVITY_COUNT), "nativeType", FRAME_NATIVE, "states",
                     "count", STATE_COUNT, "idle", 1 << STATE_IDLE, "awake",
                     1 << STATE_RUNNING | 1 << STATE_STARVED);
}

json_t *page_time_parts(measure_id measure)
{
    json_t *array = JSON_PACK("[]");
    for (int i = 0; i < TIME_PART_COUNT && measure_has_time_parts(measure); i++) {
        const struct time_part *part = &time_parts[i];
        json_array_append_new(
            array, JSON_PACK("{ss si ss*}", "label", part->label, "states", (int)part->states, "swatch",
                             part->swatch == SWATCH_NONE ? NULL : swatch_of(themes, part->swatch).key));
    }
    return array;
}
