/* The colours and words of a timeline. The page gets them as data. */
#pragma once

#include "render/picture/theme.h"
#include "render/timeline/phases.h"

#define PATH_LINE_LABEL "line: the path to Ready"

/* As in the bar of the time to Ready. An idle lane is all but blank. */
uint32_t lane_color(const struct theme *theme, enum state state);
const char *lane_state_label(const struct result *result, const struct courses *courses, enum state state);

struct phase_look {
    uint32_t color, join;
    const char *meaning;
};

struct phase_look phase_look(const struct theme *theme, const struct phase *phase);

/* "before, run 2 of 3", and "Ready at 1.44 s". The caller frees them. */
char *word_course(const struct result *result, const struct course *course, int side);
char *word_course_end(const struct course *course);
