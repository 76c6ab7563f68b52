/* Jars' names: without their folders, and matched across versions. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

/*
 * The file name of the innermost jar in a path or a URL, printable, in place of what `name` held. Returns
 * NULL if there is none.
 */
const char *jar_name(struct text *name, const char *place, size_t length);

bool is_jar(const char *name);

/* hibernate-core-6.6.13.Final.jar has the artifact hibernate-core and the version 6.6.13.Final. */
struct jar_parts {
    int artifact_length, version_length;
    const char *version;
};

struct jar_parts jar_split(const char *name);

/* Either is NULL if only the other side has it. */
struct name_pair {
    const char *before, *after;
};

typedef ARRAY(struct name_pair) name_pairs;

static inline bool pair_is_same(struct name_pair pair)
{
    return pair.before && pair.after && strcmp(pair.before, pair.after) == 0;
}

static inline const char *pair_name(struct name_pair pair)
{
    return pair.after ? pair.after : pair.before;
}

/*
 * Join pairs that have one side each: equal names first, and then those whose first `stem` bytes are equal.
 * They end up in order of their stems.
 */
void pairs_join(name_pairs *pairs, int (*stem)(const char *name));

/* The stem of a jar's name is its artifact. */
int jar_stem(const char *name);

/* Match jars by artifact, and the two that the sides were started from whatever their names. */
void match_jars(name_pairs *pairs, struct name_pair main_jars);
