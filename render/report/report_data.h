/* A history as JSON for scripts, and as Markdown for chat or mail. */
#pragma once

#include <stdio.h>

#include "base/memory.h"
#include "diff/history/history.h"

#define REPORT_INDEX "index.html"
#define REPORT_SUMMARY "summary.md"
#define REPORT_TREND "trend.png"
#define REPORT_JSON "report.json"

/* `latest` is the latest entry's result, or NULL if it is damaged. `files` are all the report's files. */
void report_write_json(FILE *out, const struct history *history, const struct result *latest,
                       const string_list *files);

/* `image` is the address of the trend picture. */
void report_write_markdown(FILE *out, const struct history *history, const struct result *latest,
                           const char *image);
