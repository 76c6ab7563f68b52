#include "render/timeline/looks.h"

#include "diff/words/figures.h"
#include "diff/words/sides.h"

uint32_t lane_color(const struct theme *theme, enum state state)
{
    const uint32_t colors[STATE_COUNT] = {theme->roles[ROLE_STARTUP], theme->runnable,
                                          theme->activities[ACTIVITY_GC], theme->waiting,
                                          blend(theme->background, theme->rule, 0.3)};
    return colors[state];
}

const char *lane_state_label(const struct result *result, const struct courses *courses, enum state state)
{
    int side = courses->of[BEFORE].runs ? BEFORE : AFTER;
    return courses->of[side].moments[MEASURE_WALL].count
               ? state_label(&result->sides[side].measures[MEASURE_WALL], state)
               : state_terms[state].label;
}

struct phase_look phase_look(const struct theme *theme, const struct phase *phase)
{
    if (!phase->change)
        return (struct phase_look){theme->thread, theme->neutral, ""};
    const struct change_colors *colors = phase->change > 0 ? &theme->grew : &theme->shrank;
    return (struct phase_look){colors->strong, colors->tint,
                               phase->change > 0 ? "phase that holds growth" : "phase that holds shrinkage"};
}

char *word_course(const struct result *result, const struct course *course, int side)
{
    struct text text = {0};
    text_put(&text, result->is_diff ? side_name(side) : "threads");
    if (course->runs > 1)
        text_printf(&text, ", run %zu of %zu", course->run, course->runs);
    if (!course->runs)
        text_put(&text, ": its recordings have no times");
    return text.data;
}

char *word_course_end(const struct course *course)
{
    return text_format("%s at %s", course->legs.count ? "Ready" : "ends",
                       amount(course->to_ms, UNIT_MS).text);
}
