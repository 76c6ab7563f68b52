#include "parse/stacks/collapsed_line.h"

#include <stdio.h>

#include "base/text.h"
#include "jvm/spelling.h"
#include "parse/stacks/log_line.h"
#include "tree/limits.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool starts_with(const char *start, const char *end, const char *prefix)
{
    return (size_t)(end - start) >= strlen(prefix) && memcmp(start, prefix, strlen(prefix)) == 0;
}

static enum line_kind parse_number(const char *start, const char *end, double *number)
{
    uint64_t whole = 0;
    const char *at = start;
    for (; at < end && is_digit(*at); at++)
        whole = whole > UINT64_MAX / 100 ? UINT64_MAX : whole * 10 + (uint64_t)(*at - '0');
    if (at == end && whole != UINT64_MAX) {
        *number = (double)whole;
        return LINE_STACK;
    }
    char copy[400], *rest;
    size_t length = (size_t)(end - start);
    if (length >= sizeof copy ||
        !(is_digit(*start) || (length > 1 && strchr("-.", *start) && is_digit(start[1]))))
        return LINE_NO_COUNT;
    memcpy(copy, start, length);
    copy[length] = '\0';
    *number = strtod(copy, &rest);
    if (rest != copy + length || strpbrk(copy, "xX"))
        return LINE_ODD_NUMBER;
    return *start == '-' ? LINE_NEGATIVE : LINE_STACK;
}

/* Move *end back over the last number and the blanks before it. */
static enum line_kind take_count(const char *start, const char **end, double *count)
{
    const char *word = *end;
    while (word > start && !is_blank(word[-1]) && word[-1] != ';')
        word--;
    if (word == start || word == *end || word[-1] == ';')
        return LINE_NO_COUNT;
    enum line_kind kind = parse_number(word, *end, count);
    for (*end = word; *end > start && is_blank((*end)[-1]);)
        --*end;
    return kind;
}

bool line_ends_in_count(const char *start, const char *end)
{
    return end > start && is_digit(end[-1]) && take_count(start, &end, &(double){0}) == LINE_STACK;
}

void line_parse(struct line *line, const char *start, const char *end, int counts)
{
    /* `cat` leaves a byte-order mark where each file began. */
    if (starts_with(start, end, "\xef\xbb\xbf"))
        start += 3;
    while (end > start && is_blank(end[-1]))
        end--;
    *line = (struct line){.kind = LINE_STACK, .start = start, .end = end};
    while (line->start < end && is_blank(*line->start))
        line->start++;
    if (line->start == end || *line->start == '#') {
        line->kind = starts_with(line->start, end, "# jflame ") ? LINE_HEADER : LINE_BLANK;
        return;
    }
    if (is_log_line(line->start, end))
        line->kind = LINE_LOG;
    while (counts-- > 0 && line->kind == LINE_STACK)
        line->kind = take_count(start, &end, &line->counts[counts]);
    if (line->kind == LINE_STACK)
        line->end = end > line->start ? end : line->start;
}

static const char *next_semicolon(const char *at, const char *end)
{
    const char *found = memchr(at, ';', (size_t)(end - at));
    return found ? found : end;
}

const char *line_frame_end(const char *start, const char *semicolon, const char *end)
{
    if (*start == '[' && !memmem(start, (size_t)(semicolon - start), "tid=", 4)) {
        enum { LONGEST_THREAD_NAME = 1024 };
        size_t reach =
            (size_t)(end - start) < LONGEST_THREAD_NAME ? (size_t)(end - start) : LONGEST_THREAD_NAME;
        const char *id = memmem(start, reach, " tid=", 5);
        if (id && !memmem(start, (size_t)(id - start), ";[", 2))
            return next_semicolon(id, end);
    }
    const char *open = memchr(start, '(', (size_t)(semicolon - start));
    const char *after = open ? open + spelling_descriptor_length(open, end) : NULL;
    if (!after || after <= semicolon)
        return semicolon;
    /* A name may follow the return type's semicolon directly. */
    bool decorated = starts_with(after, end, "_[") || starts_with(after, end, ":");
    return decorated ? next_semicolon(after, end) : after;
}

static bool read_measure(const char *key, struct run_header *header)
{
    size_t length = strlen(key);
    header->measure = measures_find(NULL, key);
    if (header->measure != MEASURE_UNSTATED)
        return true;
    header->measure = MEASURE_OTHER;
    snprintf(header->measure_key, sizeof header->measure_key, "%s", key);
    return length && length < sizeof header->measure_key &&
           strspn(key, "abcdefghijklmnopqrstuvwxyz0123456789-_") == length;
}

const char *line_read_header(const struct line *line, struct run_header *header)
{
    static const char *const jit_marks[] = {[JIT_C2] = "c2", [JIT_ANY] = "any"};
    char *copy = memory_require(strndup(line->start, (size_t)(line->end - line->start))), *rest;
    const char *fault = NULL;
    for (char *key = strtok_r(copy, " \t", &rest); key && !fault; key = strtok_r(NULL, " \t", &rest)) {
        char *value = strchr(key, '=');
        if (!value)
            continue;
        *value++ = '\0';
        bool understood = true;
        if (strcmp(key, "format") == 0 && strcmp(value, "1") != 0) {
            fault = "a newer jflame wrote this file; upgrade to read it";
        } else if (strcmp(key, "measure") == 0) {
            understood = read_measure(value, header);
        } else if (strcmp(key, "unit") == 0) {
            header->unit = text_index_of(value, unit_keys, UNIT_COUNT);
            understood = header->unit != UNIT_UNSTATED;
        } else if (strcmp(key, "interval") == 0) {
            header->interval_ms = duration_parse(value);
            understood = header->interval_ms > 0;
        } else if (strcmp(key, "quantum") == 0) {
            header->quantum = strtod(value, NULL);
            understood = header->quantum >= 1 && header->quantum <= LIMIT_TOTAL;
        } else if (strcmp(key, "sampler") == 0) {
            understood = profiler_find(value) >= 0;
            header->profiler = understood ? profiler_find(value) : 0;
        } else if (strcmp(key, "end") == 0) {
            understood = header->cut_short = strcmp(value, "missing") == 0;
        } else if (strcmp(key, "jit") == 0) {
            int mark = text_index_of(value, jit_marks, COUNT_OF(jit_marks));
            header->jit = mark < 0 ? JIT_UNSTATED : (enum jit_mark)mark;
            understood = mark >= 0;
        }
        if (!understood)
            fault =
                "the `# jflame` line has a value that jflame does not know; correct it, or delete the line";
    }
    free(copy);
    return fault;
}
