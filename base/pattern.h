/* Regular expressions, by PCRE2 as users bring Java's syntax. Threads may share a pattern. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

struct pattern;
typedef ARRAY(struct pattern *) pattern_list;

/* NULL, with err filled, if the expression is malformed. */
struct pattern *pattern_compile(const char *expression, struct error *err);

/* A pattern that pattern_rewrite replaces with `replacement`, in which $1 names a group. */
struct pattern *pattern_compile_rewrite(const char *expression, const char *replacement, struct error *err);

const char *pattern_expression(const struct pattern *pattern);

void pattern_free(struct pattern *pattern);
void pattern_list_free(pattern_list *list);

/* Whether any of the patterns matches anywhere in subject. */
bool pattern_list_finds(const pattern_list *list, const char *subject);

/* Fails if PCRE2 gave up on a name, so that the answers since then were no answers. */
int pattern_list_check(const pattern_list *list, struct error *err);

/* An expression of the program's own, for bytes that need not be text. ^ and $ are the ends of lines. */
struct pattern *pattern_compile_for_bytes(const char *expression);
bool pattern_finds_in_bytes(const struct pattern *pattern, const char *bytes, size_t length);

/* Replace every match in place. Returns whether there was one. */
bool pattern_rewrite(const struct pattern *pattern, struct text *subject);
