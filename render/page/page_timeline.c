#include "render/page/page_timeline.h"

#include <math.h>

#include "render/page/page_style.h"
#include "render/text/json_pack.h"
#include "render/timeline/looks.h"

/* Samples are milliseconds apart. The viewer's numbers have 31 bits, so a recording of days needs coarser. */
static const double finest_grain_ms = 0.1, most_grains = 1e9;

struct clock {
    double grain_ms;
    uint32_t period; /* in grains: more than any time */
};

static struct clock clock_of(const struct courses *courses)
{
    double grain_ms = fmax(finest_grain_ms, courses->to_ms / most_grains);
    return (struct clock){grain_ms, (uint32_t)(courses->to_ms / grain_ms) + 2};
}

/* No time is negative, and round() and fmin() would be calls. */
static uint32_t in_grains(struct clock clock, double ms)
{
    double grains = ms / clock.grain_ms + 0.5;
    return grains < clock.period ? (uint32_t)grains : clock.period - 1;
}

byte_list page_timeline_steps(const struct steps *steps, const uint32_t *numbers)
{
    const struct step *all = steps->all.items;
    byte_list stream = {0};
    for (uint32_t i = 1; i < steps->all.count; i++)
        page_put_number(&stream, (i - all[i].parent) * FRAME_TYPE_COUNT + all[i].type);
    for (uint32_t i = 1; i < steps->all.count; i++)
        page_put_number(&stream, numbers[all[i].node] - numbers[all[all[i].parent].node]);
    return stream;
}

static void put_moments(byte_list *stream, struct clock clock, const struct moment *moments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        page_put_number(stream, (in_grains(clock, moments[i].start_ms) + clock.period -
                                 (i ? in_grains(clock, moments[i - 1].start_ms) : 0)) %
                                    clock.period);
    for (size_t i = 0; i < count; i++)
        page_put_number(stream, in_grains(clock, moments[i].start_ms + moments[i].length_ms) -
                                    in_grains(clock, moments[i].start_ms));
    for (size_t i = 0; i < count; i++)
        page_put_number(stream, in_grains(clock, moments[i].weight_ms));
    for (size_t i = 0; i < count; i++)
        page_put_number(stream, i && moments[i].step == moments[i - 1].step ? 0 : moments[i].step);
    for (size_t i = 0; i < count; i++)
        page_put_number(stream, (moments[i].strays * STATE_COUNT + moments[i].state) * FRAME_TYPE_COUNT +
                                    moments[i].tier);
}

byte_list page_timeline_moments(const struct courses *courses)
{
    byte_list stream = {0};
    for (const struct course *course = courses->of; course < courses->of + MAX_SIDES; course++)
        for (measure_id measure = 0; measure < TIMED_MEASURES; measure++)
            put_moments(&stream, clock_of(courses), course->moments[measure].items,
                        course->moments[measure].count);
    return stream;
}

static json_t *json_of_track(struct track track)
{
    return JSON_PACK("{si si si}", "measure", track.measure, "first", (int)track.first, "end",
                     (int)track.end);
}

static json_t *json_of_course(const struct result *result, const struct course *course, int side,
                              struct clock clock)
{
    json_t *counts = JSON_PACK("[]"), *lanes = JSON_PACK("[]"), *legs = JSON_PACK("[]"),
           *pauses = JSON_PACK("[]");
    for (measure_id measure = 0; measure < TIMED_MEASURES; measure++)
        json_array_append_new(counts, json_integer((json_int_t)course->moments[measure].count));
    ARRAY_EACH (lane, course->lanes)
        json_array_append_new(lanes,
                              JSON_PACK("{ss so}", "name", lane->name, "track", json_of_track(lane->track)));
    ARRAY_EACH (leg, course->legs)
        json_array_append_new(legs, JSON_PACK("[iii]", (int)in_grains(clock, leg->from_ms),
                                              (int)in_grains(clock, leg->to_ms), (int)leg->lane));
    ARRAY_EACH (pause, course->pauses)
        json_array_append_new(pauses, JSON_PACK("[ii]", (int)in_grains(clock, pause->time_ms),
                                                (int)in_grains(clock, pause->time_ms + pause->length_ms)));
    char *caption = word_course(result, course, side), *end = word_course_end(course);
    json_t *json = JSON_PACK("{ss ss si sf sf so so si so so so}", "caption", caption, "ending", end, "runs",
                             (int)course->runs, "from", course->from_ms, "to", course->to_ms, "counts",
                             counts, "lanes", lanes, "openLanes", (int)course->open_lanes, "legs", legs,
                             "pauses", pauses, "lead", json_of_track(course->lead));
    free(caption);
    free(end);
    return json;
}

static json_t *json_of_phases(const phase_list *phases, const uint32_t *numbers)
{
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (phase, *phases)
        json_array_append_new(array,
                              JSON_PACK("{si si s[[ff][ff]]}", "node", (int)numbers[phase->node], "change",
                                        phase->change, "spans", phase->from_ms[BEFORE], phase->to_ms[BEFORE],
                                        phase->from_ms[AFTER], phase->to_ms[AFTER]));
    return array;
}

static json_t *json_of_looks(const struct result *result, const struct courses *courses,
                             const struct theme *theme)
{
    json_t *states = JSON_PACK("[]"), *phases = JSON_PACK("[]");
    for (enum state state = 0; state < STATE_COUNT; state++)
        json_array_append_new(states, JSON_PACK("{so ss}", "color", page_color(lane_color(theme, state)),
                                                "meaning", lane_state_label(result, courses, state)));
    for (int change = -1; change <= 1; change++) {
        struct phase_look look = phase_look(theme, &(struct phase){.change = change});
        json_array_append_new(phases, JSON_PACK("{so so ss}", "color", page_color(look.color), "join",
                                                page_color(look.join), "meaning", look.meaning));
    }
    return JSON_PACK("{so so s{so ss}}", "states", states, "phases", phases, "path", "color",
                     page_color(theme->ink), "meaning", PATH_LINE_LABEL);
}

json_t *page_timeline_describe(const struct courses *courses, const struct result *result,
                               const uint32_t *numbers)
{
    if (!courses->steps.all.count)
        return json_null();
    struct clock clock = clock_of(courses);
    phase_list phases = phases_find(result, courses);
    json_t *sides = JSON_PACK("[]"), *looks = JSON_PACK("{}");
    for (int side = 0; side < result->tree->sides; side++)
        json_array_append_new(sides, json_of_course(result, &courses->of[side], side, clock));
    for (int theme = 0; theme < THEME_COUNT; theme++)
        json_object_set_new(looks, themes[theme].name, json_of_looks(result, courses, &themes[theme]));
    json_t *json =
        JSON_PACK("{sf si si sf sf so so so}", "grain", clock.grain_ms, "period", (int)clock.period, "steps",
                  (int)courses->steps.all.count, "from", courses->from_ms, "to", courses->to_ms, "courses",
                  sides, "phases", json_of_phases(&phases, numbers), "looks", looks);
    free(phases.items);
    return json;
}
