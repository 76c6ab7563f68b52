#include "parse/stacks/collapsed_head.h"

#include "parse/reader.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/collapsed_line.h"
#include "parse/stacks/log_line.h"

/* A thread's id at the start, or a frame's type before a semicolon, is written by nothing but a profiler. */
static bool has_profilers_marks(const struct line *line, const char *semicolon)
{
    struct recorded_frame first = collapsed_frame(line->start, (size_t)(semicolon - line->start));
    return first.thread_id >= 0 || first.type != FRAME_NATIVE;
}

/* Prose puts a space after a semicolon, or has only one. A setting may open a stack, but then a deep one. */
static bool is_prose(const struct line *line, const char *semicolon)
{
    enum { DEEP = 4 };
    size_t rest = (size_t)(line->end - semicolon - 1), semicolons = 0;
    for (const char *at = semicolon; at < line->end && semicolons < DEEP; at++)
        semicolons += *at == ';';
    return (rest && semicolon[1] == ' ') || memchr(line->start, '\0', (size_t)(semicolon - line->start)) ||
           (starts_with_sentence(line->start, line->end) && semicolons == 1) ||
           (starts_with_setting(line->start, semicolon) && semicolons < DEEP) ||
           has_field_of_a_record(line->start, line->end);
}

/*
 * Stacks of several frames must be at least half of the lines, or come many in a row, as they do amid a
 * console's output. Lines of one frame show nothing: any list of names and numbers looks like them.
 */
bool recognise_collapsed(const char *head, size_t length)
{
    enum { CONVINCING_ROW = 8 };
    const char *end = head + length;
    int stacks = 0, others = 0, row = 0;
    for (const char *start = head, *newline; start < end && row < CONVINCING_ROW;
         start = newline ? newline + 1 : end) {
        newline = memchr(start, '\n', (size_t)(end - start));
        struct line line;
        line_parse(&line, start, newline ? newline : end, 1);
        if (line.kind == LINE_HEADER && memmem(line.start, (size_t)(line.end - line.start), " format=", 8))
            return true;
        if (line.kind == LINE_HEADER || line.kind == LINE_BLANK)
            continue;
        const char *semicolon =
            line.kind == LINE_LOG ? NULL : memchr(line.start, ';', (size_t)(line.end - line.start));
        if (semicolon && has_profilers_marks(&line, semicolon))
            return true;
        /* One stack can be longer than the head. */
        bool fills_head =
            !newline && start == head && length == READER_HEAD_SIZE && !memchr(head, '"', length);
        if (semicolon && (line.kind != LINE_NO_COUNT || fills_head) && !is_prose(&line, semicolon)) {
            stacks++;
            row++;
        } else if (newline && (line.kind != LINE_STACK || semicolon)) {
            others++;
            row = 0;
        }
    }
    return row == CONVINCING_ROW || (stacks > 0 && stacks >= others);
}
