/* A side's lead as a flame chart: time from left to right, callees below their callers. */
#pragma once

#include "render/picture/scene.h"
#include "render/picture/time_scale.h"
#include "render/timeline/course.h"

#define CHART_ROW_HEIGHT 15.0

struct time_chart {
    const struct scene *scene;
    const struct courses *courses;
    struct time_scale scale;
    int most_rows;
    unsigned used_types; /* a bit for each, once drawn */
    bool folded;
};

void draw_time_chart(struct canvas *canvas, struct time_chart *chart, int side);
