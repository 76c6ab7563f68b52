#include "jvm/lookup.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "jvm/collectors.h"

/* One character of one or more patterns. Step 0 is the root, and meaning 0 is none. */
struct step {
    uint16_t whole, prefix; /* the meanings of patterns that end here, without a '*' and with one */
    uint16_t next;          /* the only child, which has this character; or without one, its fork, from 1 */
    char character;
};

/* The children of a step that has several, by their character. */
struct fork {
    uint16_t steps['~' - ' ' + 1];
};

struct lookup {
    ARRAY(struct step) steps;
    ARRAY(struct fork) forks;
    ARRAY(struct meaning) meanings;
};

static void merge(struct meaning *into, struct meaning more)
{
    into->traits |= more.traits;
    into->clues |= more.clues;
    if (more.activity)
        into->activity = more.activity;
    if (more.origin)
        into->origin = more.origin;
    if (more.thread_rule)
        into->thread_rule = more.thread_rule;
}

static inline uint16_t child_of(const struct lookup *lookup, uint16_t parent, char character)
{
    struct step step = lookup->steps.items[parent];
    if (step.character || !step.next)
        return step.character == character ? step.next : 0;
    return character >= ' ' && character <= '~' ? lookup->forks.items[step.next - 1].steps[character - ' ']
                                                : 0;
}

static uint16_t add_step(struct lookup *lookup, uint16_t parent, char character)
{
    if (child_of(lookup, parent, character))
        return child_of(lookup, parent, character);
    uint16_t added = (uint16_t)lookup->steps.count;
    ARRAY_PUSH(lookup->steps, (struct step){0});
    struct step *step = &lookup->steps.items[parent];
    if (!step->next) {
        step->next = added;
        step->character = character;
        return added;
    }
    if (step->character) {
        ARRAY_PUSH(lookup->forks, (struct fork){{0}});
        ARRAY_LAST(lookup->forks).steps[step->character - ' '] = step->next;
        step->next = (uint16_t)lookup->forks.count;
        step->character = 0;
    }
    return lookup->forks.items[step->next - 1].steps[character - ' '] = added;
}

static void add_patterns(struct lookup *lookup, const char *patterns, struct meaning more)
{
    for (const char *next = patterns; *next; next += *next == ' ') {
        uint16_t at = 0;
        for (; *next && *next != ' ' && *next != '*'; next++)
            at = add_step(lookup, at, *next);
        uint16_t *meaning = *next == '*' ? &lookup->steps.items[at].prefix : &lookup->steps.items[at].whole;
        next += *next == '*';
        if (!*meaning) {
            *meaning = (uint16_t)lookup->meanings.count;
            ARRAY_PUSH(lookup->meanings, (struct meaning){0});
        }
        merge(&lookup->meanings.items[*meaning], more);
    }
}

struct lookup *lookup_new(void)
{
    struct lookup *lookup = memory_zeroed(1, sizeof *lookup);
    ARRAY_PUSH(lookup->steps, (struct step){0});
    ARRAY_PUSH(lookup->meanings, (struct meaning){0});
    for (const struct frame_rule *rule = frame_rules; rule < frame_rules + frame_rule_count; rule++)
        add_patterns(lookup, rule->names,
                     (struct meaning){rule->traits, rule->activity, rule->origin, rule->clues,
                                      rule->thread ? (uint8_t)(rule - frame_rules + 1) : 0});
    EACH_COLLECTOR (collector)
        add_patterns(lookup, collector->frames, (struct meaning){collector_trait(collector)});
    return lookup;
}

void lookup_free(struct lookup *lookup)
{
    free(lookup->steps.items);
    free(lookup->forks.items);
    free(lookup->meanings.items);
    free(lookup);
}

static struct meaning match(const struct lookup *lookup, const char *name)
{
    const struct step *steps = lookup->steps.items;
    const struct meaning *meanings = lookup->meanings.items;
    struct meaning found = {0};
    for (uint16_t at = 0; (at = child_of(lookup, at, *name));) {
        if (steps[at].prefix)
            merge(&found, meanings[steps[at].prefix]);
        if (!*++name)
            merge(&found, meanings[steps[at].whole]);
    }
    return found;
}

/* A shaded library keeps its reversed domain, which tells `app.org.eclipse.jetty` from `com.acme.graphql`. */
static struct meaning match_shaded(const struct lookup *lookup, const char *name)
{
    static const char *const domains[] = {"org.", "com.", "io.", "net.", "ch."};
    for (const char *dot = name; (dot = strchr(dot, '.')) && islower((unsigned char)*++dot);) {
        for (size_t i = 0; i < COUNT_OF(domains); i++) {
            if (*dot != *domains[i] || strncmp(dot, domains[i], strlen(domains[i])) != 0)
                continue;
            struct meaning found = match(lookup, dot);
            if (found.origin)
                return found;
        }
    }
    return (struct meaning){.origin = ORIGIN_OWN};
}

/* Each libc has its own names for a futex wait, and without symbols a frame is only the library's path. */
static uint32_t traits_of_symbol(const char *name)
{
    static const char *const libraries[] = {"libc.so", "libc-", "libc.musl", "ld-musl", "libpthread"};
    if (strstr(name, "futex") && !strstr(name, "wake"))
        return TRAIT_PARKED;
    const char *file = strrchr(name, '/') ? strrchr(name, '/') + 1 : name + (*name == '[');
    for (size_t i = 0; *file == 'l' && i < COUNT_OF(libraries); i++)
        if (text_starts_with(file, libraries[i]))
            return TRAIT_LIBC;
    return 0;
}

struct meaning lookup_meaning(const struct lookup *lookup, const char *name, bool java)
{
    struct meaning found = match(lookup, name);
    if (!java) {
        found.origin = ORIGIN_NATIVE;
        found.traits |= traits_of_symbol(name);
        return found;
    }
    if (!found.origin)
        merge(&found, match_shaded(lookup, name));
    const char *method = strrchr(name, '.');
    if (method)
        merge(&found, match(lookup, method));
    found.traits |= TRAIT_JAVA;
    return found;
}
