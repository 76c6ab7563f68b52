/* The table of the formats that an analysis can be written in. */
#pragma once

#include <stdio.h>

#include "cli/analysis.h"

struct writing {
    struct analysis *analysis;
    struct fonts *fonts;
    struct error *err;
    bool merge;         /* collapsed output sums the runs */
    bool with_tooltips; /* the one picture serves all formats, and some format needs them */
    const char *image;  /* the address at which Markdown finds the picture, or NULL */
};

struct format {
    const char *name;
    int (*write)(FILE *out, const struct writing *writing);
    bool needs_fonts, needs_picture, needs_tooltips, holds_one_side, is_default;
};

extern const struct format formats[];
extern const size_t format_count;

/* By a file's name or its own. NULL if there is none. */
const struct format *format_find(const char *path);
void write_format_names(FILE *out);

/* The first gives the analysis the view and the picture that the second needs. */
int format_prepare(const struct format *format, const struct writing *writing);
int format_write(FILE *out, const struct format *format, const struct writing *writing);
