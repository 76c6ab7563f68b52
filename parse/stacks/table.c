#include "parse/stacks/table.h"

#include <stdio.h>
#include <string.h>

#include "base/platform.h"
#include "parse/paths.h"
#include "parse/reader.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/collapsed_line.h"

struct row {
    const char *start;
    size_t separators, first_length;
    bool has_value, has_words, has_marks;
};

/* A number, an e-mail address or text in quotes. */
static bool is_value(const char *start, const char *end)
{
    char field[64];
    snprintf(field, sizeof field, "%.*s", (int)(end - start), start);
    return wildcard_matches("@(?([-+])[0-9]*([0-9.,])|\"*|+([-+._[:alnum:]])@[[:alpha:]]*.+([a-z]))", field);
}

static struct row read_row(const struct line *line)
{
    struct row row = {line->start, .has_words = memchr(line->start, ' ', (size_t)(line->end - line->start))};
    bool in_quotes = false;
    for (const char *at = line->start, *field = at; at < line->end && !row.has_marks; at++) {
        in_quotes ^= *at == '"';
        if (*at != ';' || in_quotes)
            continue;
        struct recorded_frame frame = collapsed_frame(field, (size_t)(at - field));
        row.has_marks |= frame.thread_id >= 0 || frame.type != FRAME_NATIVE;
        row.has_value = row.has_value || is_value(field, at);
        if (!row.separators++)
            row.first_length = (size_t)(at - line->start);
        field = at + 1;
    }
    return row;
}

static bool start_alike(struct row a, struct row b)
{
    return a.first_length == b.first_length && memcmp(a.start, b.start, a.first_length) == 0;
}

/* Recorded stacks differ in depth, but made-up ones need not: a table also has a heading, values, or
 * unrelated rows of words. */
static bool has_rows(const char *head, const char *end)
{
    struct row first = {0}, last = {0};
    int rows = 0, sharing = 0;
    bool has_heading = false, has_value = false, has_words = false;
    for (const char *at = head, *newline; at < end; at = newline + (newline < end)) {
        newline = memchr(at, '\n', (size_t)(end - at));
        if (!newline && end - head == READER_HEAD_SIZE) /* the head cut it short */
            break;
        newline = newline ? newline : end;
        struct line line;
        line_parse(&line, at, newline, 1);
        if (line.kind == LINE_HEADER)
            return false;
        struct row row = line.kind == LINE_BLANK || line.kind == LINE_LOG ? (struct row){0} : read_row(&line);
        if (row.has_marks || (!row.separators && line.kind == LINE_STACK && rows))
            return false;
        if (!row.separators || strncmp(row.start, "sep=", strlen("sep=")) == 0)
            continue;
        if (!rows++) {
            first = row;
            has_heading = line.kind != LINE_STACK;
        } else if (row.separators != first.separators) {
            return false;
        } else {
            sharing += start_alike(row, first) || start_alike(row, last);
        }
        has_value |= row.has_value;
        has_words |= row.has_words;
        last = row;
    }
    return has_value || (has_heading && rows > 1) || (has_words && rows > 2 && 4 * sharing < rows);
}

bool is_table(const char *path, const char *head, size_t length)
{
    return wildcard_matches("*.[Cc][Ss][Vv]?(.gz|.zst)", path) ||
           (!paths_named_like_profile(path) && has_rows(head, head + length));
}
