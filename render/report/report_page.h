/* A history as one HTML page with no script: the latest verdict, the charts, and a row for each entry. */
#pragma once

#include "diff/history/history.h"
#include "render/page/html.h"
#include "render/picture/fonts.h"

/* `latest` is NULL if that entry is damaged. For `theme`, see struct html_head. */
void report_write_page(FILE *out, const struct history *history, const struct result *latest, int theme,
                       struct fonts *fonts);
