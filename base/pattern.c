#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Of backtracking, at one place in one name: some milliseconds. A pattern that needs more does so without
 * end. */
enum { MOST_STEPS = 1000000 };

struct pattern {
    pcre2_code *code;
    pcre2_match_context *limits; /* NULL for the program's own */
    _Atomic bool *gave_up;       /* and then it matches nothing more */
    char *expression, *replacement;
};

static struct pattern *refuse(const char *what, const char *text, int code, struct error *err)
{
    PCRE2_UCHAR reason[128];
    pcre2_get_error_message(code, reason, sizeof reason);
    error_set(
        err,
        "bad %s '%s': %s; put a backslash before a special character, or write $$ for $ in a replacement",
        what, text, (const char *)reason);
    return NULL;
}

static struct pattern *compile(const char *expression, uint32_t options, struct error *err)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options, &failure, &offset, NULL);
    if (!code)
        return refuse("pattern", expression, failure, err);
    struct pattern *pattern = memory_zeroed(1, sizeof *pattern);
    pattern->code = code;
    pattern->gave_up = memory_zeroed(1, sizeof *pattern->gave_up);
    pattern->expression = memory_copy_string(expression);
    return pattern;
}

struct pattern *pattern_compile(const char *expression, struct error *err)
{
    struct pattern *pattern = compile(expression, PCRE2_UTF, err);
    if (!pattern)
        return NULL;
    /* Where the system forbids machine code, PCRE2 interprets. */
    pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
    pattern->limits = memory_require(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(pattern->limits, MOST_STEPS);
    return pattern;
}

struct pattern *pattern_compile_for_bytes(const char *expression)
{
    char *any_line_end = text_format("(*ANYCRLF)%s", expression);
    struct pattern *pattern = memory_require(compile(any_line_end, PCRE2_MULTILINE, &(struct error){0}));
    free(any_line_end);
    return pattern;
}

static int substitute_with(const struct pattern *pattern, const char *subject, uint32_t options, char *result,
                           size_t *size)
{
    options |= PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    return pcre2_substitute(pattern->code, (PCRE2_SPTR)subject, PCRE2_ZERO_TERMINATED, 0, options, NULL,
                            pattern->limits, (PCRE2_SPTR)pattern->replacement, PCRE2_ZERO_TERMINATED,
                            (PCRE2_UCHAR *)result, size);
}

/* A repeated group over a long name can fill the stack of machine code; the interpreter has room. */
static int substitute(const struct pattern *pattern, const char *subject, char *result, size_t *size)
{
    size_t room = *size;
    int status = substitute_with(pattern, subject, 0, result, size);
    if (status != PCRE2_ERROR_JIT_STACKLIMIT)
        return status;
    *size = room;
    return substitute_with(pattern, subject, PCRE2_NO_JIT, result, size);
}

/* PCRE2 reads a replacement only on a match, so try it on a twin pattern that matches the empty string. */
static int check_replacement(const char *expression, char *replacement, struct error *err)
{
    char *optional = text_format("%s|", expression);
    struct pattern *twin = compile(optional, PCRE2_UTF, err);
    free(optional);
    if (!twin)
        return 0;
    twin->replacement = memory_copy_string(replacement);
    char result[1];
    int status = substitute(twin, "", result, &(size_t){sizeof result});
    pattern_free(twin);
    return status == PCRE2_ERROR_NOMEMORY ? 0 : status;
}

struct pattern *pattern_compile_rewrite(const char *expression, const char *replacement, struct error *err)
{
    struct pattern *pattern = pattern_compile(expression, err);
    if (!pattern)
        return NULL;
    pattern->replacement = memory_copy_string(replacement);
    int status = check_replacement(expression, pattern->replacement, err);
    if (status >= 0)
        return pattern;
    pattern_free(pattern);
    return refuse("replacement", replacement, status, err);
}

const char *pattern_expression(const struct pattern *pattern)
{
    return pattern->expression;
}

void pattern_free(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    pcre2_match_context_free(pattern->limits);
    free(pattern->gave_up);
    free(pattern->expression);
    free(pattern->replacement);
    free(pattern);
}

void pattern_list_free(pattern_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        pattern_free(list->items[i]);
    free(list->items);
}

static bool finds(const struct pattern *pattern, const char *subject, size_t length)
{
    pcre2_match_data *match = memory_require(pcre2_match_data_create(1, NULL));
    int status = pcre2_match(pattern->code, (PCRE2_SPTR)subject, length, 0, 0, match, pattern->limits);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT) /* as in substitute */
        status =
            pcre2_match(pattern->code, (PCRE2_SPTR)subject, length, 0, PCRE2_NO_JIT, match, pattern->limits);
    pcre2_match_data_free(match);
    if (status < PCRE2_ERROR_NOMATCH)
        *pattern->gave_up = true;
    return status >= 0;
}

bool pattern_list_finds(const pattern_list *list, const char *subject)
{
    for (size_t i = 0; i < list->count; i++)
        if (!*list->items[i]->gave_up && finds(list->items[i], subject, PCRE2_ZERO_TERMINATED))
            return true;
    return false;
}

int pattern_list_check(const pattern_list *list, struct error *err)
{
    for (size_t i = 0; i < list->count; i++)
        if (*list->items[i]->gave_up)
            return error_set(err,
                             "the pattern '%s' backtracks too much to be matched; take out a repeat within a "
                             "repeat, as in (\\w+\\.?)+",
                             list->items[i]->expression);
    return 0;
}

bool pattern_finds_in_bytes(const struct pattern *pattern, const char *bytes, size_t length)
{
    return finds(pattern, bytes, length);
}

bool pattern_rewrite(const struct pattern *pattern, struct text *subject)
{
    if (*pattern->gave_up)
        return false;
    size_t size = subject->length + 64;
    char *result = NULL;
    int status;
    do {
        result = memory_resize(result, size, 1);
        status = substitute(pattern, subject->data, result, &size);
    } while (status == PCRE2_ERROR_NOMEMORY);
    if (status < 0)
        *pattern->gave_up = true;
    if (status > 0) {
        text_truncate(subject, 0);
        text_add(subject, result, size);
    }
    free(result);
    return status > 0;
}
