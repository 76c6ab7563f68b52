/* The parts of a result as static HTML, styled by viewer/document.css. They read well with no style. */
#pragma once

#include <stdio.h>

#include "render/text/tables.h"

enum { THEME_OF_SYSTEM = -1 };

struct html_head {
    const char *title;
    int theme;               /* an index into `themes`, or THEME_OF_SYSTEM */
    const char *style;       /* added to document.css; may be NULL */
    const char *script_hash; /* the base64 SHA-256 of the one script that may run; NULL for none */
};

/* Write all up to the content of the body, and all after it. The document may load nothing. */
void html_begin(FILE *out, const struct html_head *head);
void html_end(FILE *out);

/* One element that holds text. `class` may be NULL. */
void html_write_text(FILE *out, const char *tag, const char *class, const char *text);

/* The headline in one element, its verdict in colour. */
void html_write_verdict(FILE *out, const char *tag, const char *headline, enum verdict verdict);

static inline void html_write_headline(FILE *out, const char *tag, const struct result *result)
{
    html_write_verdict(out, tag, result->headline, result->verdict);
}

/* These write nothing if there is nothing to list. Findings after the first `most_open` are folded away. */
void html_write_findings(FILE *out, const struct result *result, size_t most_open);
void html_write_notes(FILE *out, const struct result *result, bool leading);

/* All of a result's tables, in as many columns as fit. */
void html_write_tables(FILE *out, const struct result *result);
