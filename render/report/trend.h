/* Lays out a history as charts over its entries, with its changes marked and listed. */
#pragma once

#include "diff/history/history.h"
#include "render/picture/typeset.h"

struct trend_options {
    const struct theme *theme;
    double width;
    bool captioned;      /* it has margins, and the headline above the charts */
    size_t most_entries; /* the latest are kept */
    size_t most_methods;
};

struct picture trend_lay_out(const struct history *history, const struct trend_options *options,
                             struct fonts *fonts);
