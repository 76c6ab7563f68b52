/* The anatomy of a frame as profilers spell it: library`name(signature):line. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/text.h"
#include "jvm/terms.h"

/* Offsets into the spelling, in ascending order. */
struct spelling_parts {
    size_t name, signature, line;
    enum frame_type type; /* as stated, or else as far as the spelling alone tells */
    bool java;            /* if the profile is a JVM's */
    bool proves_jvm;
    bool surely_java; /* by its name alone */
    bool is_class;    /* the leaf of an allocation or lock profile */
};

/* A NUL must follow the spelling. `stated` is FRAME_NATIVE if the file gives no type. */
struct spelling_parts spelling_split(const char *spelling, size_t length, enum frame_type stated);

/* Only the offsets, which is quicker. */
struct spelling_parts spelling_locate(const char *spelling, size_t length);

/*
 * The length of the method descriptor that starts at `open`, a parenthesis, or 0 if there is none.
 * Class names in it may end with ';' or '|'.
 */
size_t spelling_descriptor_length(const char *open, const char *end);

/* java/lang/String.length and perf-map-agent's java/lang/String:::length become java.lang.String.length. */
void spelling_use_dots(struct text *name);

/*
 * A method in a JVM's perf map, `int java.lang.String.length()` or `Ljava/lang/String;::length`, and one in a
 * native image, `java.lang.String::length()` or `String_length_<digest>`. Each is rewritten to the name that
 * a profiler of the JVM gives, as far as it holds that. False, with the symbol unchanged, if it is none.
 */
bool spelling_from_perf_map(struct text *symbol);
bool spelling_from_native_image(struct text *symbol);

/* The parts of a tidied name, for labels and grouping. A name that is not a method has only `type`. */
struct name_parts {
    size_t type, method, signature; /* offsets: the package comes before `type` */
};

struct name_parts name_split(const char *name, bool java);
