#include "jvm/jars.h"

#include <ctype.h>

enum { SUFFIX_LENGTH = sizeof ".jar" - 1 };

static bool is_suffix(const char *at)
{
    return strncasecmp(at, ".jar", SUFFIX_LENGTH) == 0 || strncasecmp(at, ".war", SUFFIX_LENGTH) == 0;
}

bool is_jar(const char *name)
{
    return strlen(name) > SUFFIX_LENGTH && is_suffix(name + strlen(name) - SUFFIX_LENGTH);
}

/* What follows the name: a nested path, the key of Spring Boot's file system, or nothing. */
static bool ends_name(const char *at, const char *end)
{
    at += at < end && *at == '/';
    return at == end || *at == '!' || *at == '#' || (end - at > 3 && memcmp(at, "%23", 3) == 0);
}

const char *jar_name(struct text *name, const char *place, size_t length)
{
    const char *query = memchr(place, '?', length), *end = query ? query : place + length, *stop = end;
    while (stop - place > SUFFIX_LENGTH && !(is_suffix(stop - SUFFIX_LENGTH) && ends_name(stop, end)))
        stop--;
    const char *start = stop;
    while (start > place && !strchr("/\\:", start[-1]))
        start--;
    if (stop - start <= SUFFIX_LENGTH)
        return NULL;
    text_set_printable(name, start, (size_t)(stop - start));
    /* A class log has a URL where the class path has a file. */
    for (char *space = name->data; (space = strstr(space, "%20")); name->length -= 2) {
        *space = ' ';
        memmove(space + 1, space + 3, strlen(space + 2));
    }
    return name->data;
}

/*
 * The version starts at the last run of numeric parts with a dot in it, as log4j-1.2-api-2.17.1 needs;
 * failing that, at the first number.
 */
struct jar_parts jar_split(const char *name)
{
    int length = (int)strlen(name), run = 0, start = 0;
    if (!is_jar(name))
        return (struct jar_parts){length, 0, ""};
    length -= SUFFIX_LENGTH;
    for (int at = 1; at + 1 < length; at++) {
        if (name[at] != '-')
            continue;
        int digits = (int)strspn(name + at + 1, "0123456789");
        const char *next = name + at + 1 + digits;
        run = !digits ? 0 : run ? run : at;
        if (run && (!start || (*next == '.' && isdigit((unsigned char)next[1]))))
            start = run;
    }
    return start ? (struct jar_parts){start, length - start - 1, name + start + 1}
                 : (struct jar_parts){length, 0, ""};
}

int jar_stem(const char *name)
{
    return jar_split(name).artifact_length;
}

struct stemmed {
    struct name_pair pair;
    int stem;
};

static int compare_stems(const struct stemmed *a, const struct stemmed *b)
{
    int order =
        strncmp(pair_name(a->pair), pair_name(b->pair), (size_t)(a->stem < b->stem ? a->stem : b->stem));
    return order ? order : a->stem - b->stem;
}

static int compare_names(const void *left, const void *right)
{
    const struct stemmed *a = left, *b = right;
    int order = compare_stems(a, b);
    order = order ? order : strcmp(pair_name(a->pair), pair_name(b->pair));
    return order ? order : !a->pair.before - !b->pair.before;
}

/* Of the names from `first` to `end`, which share a stem. One that is joined to another is emptied. */
static void join_group(struct stemmed *first, const struct stemmed *end)
{
    for (struct stemmed *at = first; at + 1 < end; at++) {
        if (pair_is_same((struct name_pair){at->pair.before, at[1].pair.after})) {
            at->pair.after = at[1].pair.after;
            at[1].pair.after = NULL;
        }
    }
    for (struct stemmed *gone = first, *added = first; gone < end; gone++) {
        while (added < end && (added->pair.before || !added->pair.after))
            added++;
        if (added < end && gone->pair.before && !gone->pair.after) {
            gone->pair.after = added->pair.after;
            added->pair.after = NULL;
        }
    }
}

void pairs_join(name_pairs *pairs, int (*stem)(const char *name))
{
    ARRAY(struct stemmed) names = {0};
    ARRAY_EACH (pair, *pairs)
        ARRAY_PUSH(names, (struct stemmed){*pair, stem(pair_name(*pair))});
    ARRAY_SORT(names, compare_names);
    for (size_t first = 0, end = 0; first < names.count; first = end) {
        while (end < names.count && compare_stems(&names.items[first], &names.items[end]) == 0)
            end++;
        join_group(names.items + first, names.items + end);
    }
    pairs->count = 0;
    ARRAY_EACH (name, names)
        if (pair_name(name->pair))
            ARRAY_PUSH(*pairs, name->pair);
    free(names.items);
}

static struct name_pair *find_lone(name_pairs *pairs, struct name_pair wanted)
{
    ARRAY_EACH (pair, *pairs)
        if (pair_name(wanted) && !pair->before == !wanted.before && !pair->after == !wanted.after &&
            strcmp(pair_name(*pair), pair_name(wanted)) == 0)
            return pair;
    return NULL;
}

void match_jars(name_pairs *pairs, struct name_pair main_jars)
{
    pairs_join(pairs, jar_stem);
    struct name_pair *gone = find_lone(pairs, (struct name_pair){main_jars.before}),
                     *added = find_lone(pairs, (struct name_pair){.after = main_jars.after});
    if (gone && added) {
        gone->after = added->after;
        memmove(added, added + 1, (size_t)(pairs->items + --pairs->count - added) * sizeof *added);
    }
}
