/* Lays out the remedies of `jflame tune` as bars of time to Ready, best first. */
#pragma once

#include "diff/judge/tuning.h"
#include "render/picture/scene.h"

/* Of the options it takes the titles, the width and the theme. */
struct picture ranking_lay_out(const struct tuning *tuning, const struct picture_options *options,
                               struct fonts *fonts);
