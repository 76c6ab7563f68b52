/* Spells a chunk's threads, methods and classes as async-profiler's collapsed output does. */
#pragma once

#include "parse/jfr/settings.h"

/* A sample's stack, by the keys of its constants. */
struct jfr_stack {
    uint64_t thread, trace, class;
    bool has_class, outside_tlab;
};

/* A file has millions of frames and thousands of distinct ones, so their spellings are kept. */
struct jfr_known_frame {
    uint64_t method;
    uint32_t
        type; /* its key plus one, so that a zeroed slot is free; UINT32_MAX if `method` is a thread's key */
    uint32_t spelling;
};

struct jfr_speller {
    struct jfr_chunk *chunk;
    const struct jfr_settings *settings;
    struct intern *spellings;
    const struct jfr_type *thread_type, *trace_type, *class_type;
    struct jfr_known_frame *known_frames;
    ARRAY(uint32_t) path;
    struct text name;
};

void jfr_speller_init(struct jfr_speller *speller, struct jfr_chunk *chunk,
                      const struct jfr_settings *settings, struct intern *spellings);
void jfr_speller_free(struct jfr_speller *speller);

/* Set `path` to the stack's spellings, thread first. Returns whether the recorder cut off its outer frames.
 */
bool jfr_spell_stack(struct jfr_speller *speller, struct jfr_stack stack);

/* Add java/lang/String.length for a constant of jdk.types.Method. */
void jfr_add_method_name(struct jfr_chunk *chunk, uint32_t constant, struct text *name);
