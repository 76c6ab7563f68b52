/* The pages of a report's steps: a diff's page under a line of links. */
#pragma once

#include <stdio.h>

#include "diff/history/history.h"

/* A new string: one line of HTML that leads to the index and, for an entry, to its neighbours. */
char *entry_links(const struct history *history, const struct step *step);

/* Write a whole page, with these links in place of any that it has. */
void entry_page_write(FILE *out, const char *html, const char *links);

/* For `theme`, see struct html_head. */
void entry_page_write_damaged(FILE *out, const struct history *history, size_t index, int theme);
