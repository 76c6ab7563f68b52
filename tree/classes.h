/* The classes that starts loaded, and where from. A source is a jar's file name or a module. */
#pragma once

#include <stdbool.h>

#include "base/name_counts.h"
#include "tree/provenance.h"

/* Sources that are neither. */
#define SOURCE_GENERATED "(generated)"
#define SOURCE_FOLDERS "(folders)"
#define SOURCE_JDK "(JDK, module not stated)"
#define SOURCE_UNSTATED "(source not stated)"

/* Zeroed, none are known. Counts are summed over the runs. */
struct loaded_classes {
    enum provenance provenance;
    size_t runs;
    struct name_counts sources; /* in order of first use */
    /*
     * By name, how many classes came with no source: an archive hides it, and a lambda has that of the class
     * that it is counted under. The others are here with a count of 0.
     */
    struct name_counts unplaced;
    ARRAY(uint32_t) homes; /* beside `unplaced`: an id in `sources`, or INTERN_NONE */
};

/* `name` is dotted, and `source` may be NULL. */
void classes_add(struct loaded_classes *classes, const char *name, const char *source);
void classes_merge(struct loaded_classes *into, const struct loaded_classes *more);
/* The same, and `more` is left for the caller only to free. */
void classes_move(struct loaded_classes *into, struct loaded_classes *more);
void classes_free(struct loaded_classes *classes);

double classes_per_run(const struct loaded_classes *classes);

/* The source that was stated for a class, or NULL. */
const char *classes_home(const struct loaded_classes *classes, const char *name, size_t length);

/* The length of the part of a name that a generated class shares with the class that it was made for. */
size_t class_host_length(const char *name, size_t length);

/* Whether it is in a package that the JDK's own archive draws on. */
bool class_is_of_jdk(const char *name);
