/*
 * Every spelling that was read, and the names that they tidy to. Work on a name (normalising it, looking up
 * its meaning, matching the user's patterns) is done here, once, however many runs and trees use it.
 */
#pragma once

#include "base/pattern.h"
#include "jvm/lookup.h"
#include "jvm/threads.h"
#include "tree/run.h"

struct naming_options {
    bool exact;
    pattern_list renames, include, exclude, idle;
    string_list own_prefixes;
};

/* How much of a spelling its name keeps. Runs that are compared share one form. */
enum name_form { FORM_NOT_JVM, FORM_JVM, FORM_JVM_WITHOUT_SIGNATURES, FORM_COUNT };

struct spelling {
    uint32_t traits;
    uint32_t names[FORM_COUNT]; /* INTERN_NONE until asked for */
    uint8_t type, activity, origin, lead;
    bool proves_jvm, is_class, has_signature;
    const char *thread; /* see struct frame_rule */
};

struct name {
    uint8_t origin;
    bool java;
};

struct catalog {
    const struct naming_options *options;
    struct intern spelling_texts, name_texts;
    ARRAY(struct spelling) spellings;
    ARRAY(struct name) names;
    struct lookup *lookup;
    struct generated *generated;
    struct text scratch;
};

void catalog_init(struct catalog *catalog, const struct naming_options *options);
void catalog_free(struct catalog *catalog);

/* Move a recording's spellings here and renumber its frames. */
void catalog_adopt(struct catalog *catalog, struct recording *recording);

uint32_t catalog_make_frame_name(struct catalog *catalog, uint32_t spelling, enum name_form form);

static inline uint32_t catalog_frame_name(struct catalog *catalog, uint32_t spelling, enum name_form form)
{
    uint32_t name = catalog->spellings.items[spelling].names[form];
    return name != INTERN_NONE ? name : catalog_make_frame_name(catalog, spelling, form);
}

/* A thread's name, in brackets so it never equals a frame's. `pooled` drops its number in the pool too. */
uint32_t catalog_thread_name(struct catalog *catalog, const char *thread, bool pooled);

/* A name that jflame makes up, such as a role's. */
uint32_t catalog_plain_name(struct catalog *catalog, const char *text);

/* Valid UTF-8 with no control characters. */
static inline const char *catalog_text(const struct catalog *catalog, uint32_t name)
{
    return intern_text(&catalog->name_texts, name);
}
