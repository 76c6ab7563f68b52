/* --fail-over: how much growth beyond noise is allowed. Improvements never offset growth. */
#pragma once

#include "base/pattern.h"
#include "tree/measure.h"

struct result;

struct limit {
    char *text;         /* as the user wrote it, made printable */
    char *what;         /* NULL for everything */
    measure_id measure; /* the only one to judge, if stated */
    int role, activity; /* that `what` names, or -1 */
    pattern_list frames;
    bool is_time;
    double allowed; /* milliseconds, or a share of the before side */
};

typedef ARRAY(struct limit) limit_list;

struct limit_outcome {
    const struct limit *limit;
    bool exceeded, matched;
    measure_id measure; /* in which it came closest, or was exceeded most */
    double growth, allowed;
    char *text;
};

/* Append [WHAT=]LIMIT. */
int limit_parse(limit_list *limits, const char *text, struct error *err);
void limit_list_free(limit_list *limits);

/* Fails if the limit cannot be judged. */
int limit_judge(const struct limit *limit, const struct result *result, struct limit_outcome *outcome,
                struct error *err);
