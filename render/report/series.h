/* Which figures of a history get a chart. Each function draws those that some entry has. */
#pragma once

#include "render/report/chart.h"

/* An entry's time to Ready in milliseconds: as measured, or else the length of its path. */
struct point ready_point(const struct side_summary *side);

/* Time to Ready, each measure, and the classes loaded. */
void draw_total_charts(struct canvas *canvas, const struct history *history);
void draw_method_charts(struct canvas *canvas, const struct history *history, size_t most);

/* Roles and tiers. */
void draw_share_charts(struct canvas *canvas, const struct history *history);
