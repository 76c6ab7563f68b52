/* Lays out a history as charts over its entries: totals with the spread of their runs, roles and tiers. */
#pragma once

#include "diff/history/history.h"
#include "render/picture/typeset.h"

/* With `captioned`, it has margins, and the latest verdict above the charts. */
struct picture trend_lay_out(const struct history *history, const struct theme *theme, double width,
                             bool captioned, struct fonts *fonts);
