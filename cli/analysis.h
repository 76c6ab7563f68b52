/* A study under the user's settings, and its picture when an output needs one. */
#pragma once

#include "cli/settings.h"
#include "diff/study.h"
#include "render/picture/picture.h"

struct analysis {
    const struct settings *settings;
    struct catalog *catalog;
    struct study study;
    /* what graphs show: the study's tree or `view_tree`; NULL until analysis_choose_view */
    const struct tree *view;
    struct tree view_tree;
    struct picture picture; /* empty until analysis_draw */
};

struct study_options analysis_options(const struct settings *settings);

/* The caller frees the analysis, even on failure. */
int analysis_run(struct analysis *analysis, const struct settings *settings, struct catalog *catalog,
                 const struct side *sides, int side_count, struct error *err);

int analysis_choose_view(struct analysis *analysis, struct error *err);
void analysis_draw(struct analysis *analysis, struct fonts *fonts, bool with_tooltips);
void analysis_free(struct analysis *analysis);
