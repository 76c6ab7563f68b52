#include "cli/limit_option.h"

#include <ctype.h>
#include <math.h>

#include "base/text.h"

static bool is_like(const char *what, const char *key)
{
    size_t i = 0;
    while (what[i] &&
           (what[i] == '_' ? '-' : tolower((unsigned char)what[i])) == (key[i] == '_' ? '-' : key[i]))
        i++;
    return !what[i] && !key[i];
}

static bool is_like_a_term(const char *what, const struct term *terms, size_t count)
{
    while (count && !is_like(what, terms[count - 1].key))
        count--;
    return count;
}

/* As a pattern, such a word would match some frame or thread by chance, and judge that in place of what was
 * meant. */
static bool is_mistyped(const char *what)
{
    static const struct term words[] = {{"ready"}, {"total"}, {"overall"}, {"cpu"},
                                        {"wall"},  {"path"},  {"steps"},   {"classes"}};
    return strcmp(what, "ready") != 0 &&
           (is_like_a_term(what, words, COUNT_OF(words)) || is_like_a_term(what, role_terms, ROLE_COUNT) ||
            is_like_a_term(what, activity_terms, ACTIVITY_COUNT) ||
            is_like_a_term(what, fact_terms, FACT_COUNT));
}

int limit_parse(limit_list *limits, const char *text, struct error *err)
{
    const char *equals = strrchr(text, '='), *size = equals ? equals + 1 : text;
    ARRAY_PUSH(*limits,
               (struct limit){
                   .text = text_printable(text), .measure = MEASURE_UNSTATED, .role = -1, .activity = -1});
    struct limit *limit = &ARRAY_LAST(*limits);
    char *unit;
    double number = strtod(size, &unit);
    limit->is_time = strcmp(unit, "%") != 0;
    limit->of_classes = size == text + strlen("classes=") && text_starts_with(text, "classes=");
    limit->allowed = !limit->is_time      ? number / 100
                     : !limit->of_classes ? duration_parse(size)
                     : *unit              ? -1
                                          : number;
    if (limit->of_classes && !(limit->allowed >= 0))
        return error_set(
            err, "--fail-over %s: expected a percentage or a number of classes, as in classes=2%%", text);
    if (!isdigit((unsigned char)*size) || !(limit->allowed >= 0 && isfinite(limit->allowed)) ||
        equals == text)
        return error_set(
            err,
            "--fail-over %s: expected a percentage or a time, as in 5%%, 200ms, gc=10%% or 'com\\.acme=50ms'",
            text);
    if (!equals || limit->of_classes)
        return 0;
    limit->what = text_format("%.*s", (int)(strrchr(limit->text, '=') - limit->text), limit->text);
    limit->measure = strcmp(limit->what, "other") == 0 ? MEASURE_UNSTATED : measures_find(NULL, limit->what);
    if (limit->measure != MEASURE_UNSTATED || strcmp(limit->what, "total") == 0 ||
        strcmp(limit->what, "overall") == 0) {
        free(limit->what);
        limit->what = NULL;
        return 0;
    }
    limit->role = term_find(role_terms, ROLE_COUNT, limit->what);
    limit->activity = term_find(activity_terms, ACTIVITY_COUNT, limit->what);
    if (limit->role >= 0 || limit->activity >= 0)
        return 0;
    if (is_mistyped(limit->what))
        return error_set(err,
                         "--fail-over %s: there is no such key; keys are spelt as ready, cpu, gc and "
                         "class-loading are, and a frame of that name as \\b%s\\b",
                         text, limit->what);
    struct pattern *pattern = pattern_compile(limit->what, err);
    if (pattern)
        ARRAY_PUSH(limit->frames, pattern);
    return pattern ? 0 : -1;
}

void limit_list_free(limit_list *limits)
{
    ARRAY_EACH (limit, *limits) {
        free(limit->text);
        free(limit->what);
        pattern_list_free(&limit->frames);
    }
    free(limits->items);
}
