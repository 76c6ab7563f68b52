/*
 * Every spelling that was read, and the names that they tidy to. Work on a name (normalising it, looking up
 * its meaning, matching the user's patterns) is done here, once, however many runs and trees use it.
 */
#pragma once

#include "base/needles.h"
#include "base/pattern.h"
#include "base/pipeline.h"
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

/* Off the CPU, if the stack ends here and comes from a wall profile. */
enum parking { PARKING_UNSAID, PARKING_NO, PARKING_YES };

/* What a frame says of its stack, until a callee says otherwise. Each is below 128; 0 says nothing. */
union context {
    struct {
        uint8_t activity;
        uint8_t origin; /* only of code outside the JDK */
        uint8_t parking;
        uint8_t thread_rule; /* see struct meaning */
    };
    uint32_t all;
};

/* What a recorded frame means. Small, since every frame of every stack looks at one. */
struct spelling {
    uint32_t traits;
    union context context;
    uint8_t type, origin, clues;
    uint8_t lead : 2;
    bool java : 1, proves_jvm : 1, is_class : 1, has_signature : 1;
    bool is_bare : 1; /* its text needs no tidying but of generated parts */
};

struct name {
    uint8_t origin;
    bool java;
    bool awaited; /* see LEAD_AWAITED */
    bool calls_agents;
};

struct catalog {
    const struct naming_options *options;
    struct cores *cores; /* for every stage that works on these names; NULL for one */
    struct frame_table
        frames; /* a bare Java frame's slashes become dots here, so that its name can share the text */
    ARRAY(const char *) name_texts;
    struct hash_index name_index;
    string_list tidied_texts;         /* those that no frame has */
    ARRAY(struct spelling) spellings; /* by frame */
    ARRAY(struct name) names;
    ARRAY(uint32_t) name_of[FORM_COUNT]; /* by spelling */
    struct measures measures;
    struct lookup *lookup;
    struct generated *generated;
    struct needles plumbing;
    struct text scratch;
};

void catalog_init(struct catalog *catalog, const struct naming_options *options, struct cores *cores);
void catalog_free(struct catalog *catalog);

/*
 * The same spellings with no name yet, for a study beside others. While it lasts, neither catalog may gain a
 * frame. Only its names are its own to free.
 */
struct catalog catalog_borrow(const struct catalog *catalog);
void catalog_free_names(struct catalog *catalog);

/* Move a recording's frames here, and number them and its measures as the catalog does. */
int catalog_adopt(struct catalog *catalog, struct recording *recording, struct error *err);

/* The id of a frame that jflame makes up. */
uint32_t catalog_add_frame(struct catalog *catalog, struct recorded_frame frame);

static inline const struct measure *catalog_measure(const struct catalog *catalog, measure_id id)
{
    return measures_row(&catalog->measures, id);
}

/* Give a name in this form to each of the spellings that lacks one. */
void catalog_name_frames(struct catalog *catalog, const uint32_t *spellings, size_t count,
                         enum name_form form);

static inline uint32_t catalog_frame_name(const struct catalog *catalog, uint32_t spelling,
                                          enum name_form form)
{
    return catalog->name_of[form].items[spelling];
}

/*
 * Threads' names, in brackets so they never equal a frame's. `pooled` drops their numbers in the pool too.
 * The caller frees the list.
 */
uint32_t *catalog_name_threads(struct catalog *catalog, const char *const *threads, size_t count,
                               bool pooled);

/* A name that jflame makes up, such as a role's. */
uint32_t catalog_plain_name(struct catalog *catalog, const char *text);

/* Valid UTF-8 with no control characters. */
static inline const char *catalog_text(const struct catalog *catalog, uint32_t name)
{
    return catalog->name_texts.items[name];
}

/* INTERN_NONE if there is no such name. */
uint32_t catalog_find_name(const struct catalog *catalog, const char *text);

/* Of a Java name; see jvm/telling.h. */
static inline bool catalog_is_plumbing(const struct catalog *catalog, uint32_t name)
{
    return needles_in(&catalog->plumbing, catalog_text(catalog, name));
}

/* As pattern_list_check, for the patterns of its options. */
int catalog_check_patterns(const struct catalog *catalog, struct error *err);
