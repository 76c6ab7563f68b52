/* From a chunk's threads, methods and classes to the recording's frames. */
#pragma once

#include "parse/jfr/settings.h"
#include "tree/frames.h"

/* A sample's stack, by the keys of its constants. */
struct jfr_stack {
    uint64_t thread, trace, class;
    bool has_class, outside_tlab;
};

struct jfr_frame_keys {
    const uint8_t *start;
    uint64_t method, kind; /* the kind's key plus one */
};

typedef ARRAY(struct jfr_frame_keys) jfr_key_list;

struct jfr_trace {
    const struct jfr_type *frame_type;
    const uint8_t *start, *end; /* of its frames; `start` is NULL if the next trace cannot share them */
    size_t depth, shared;       /* the outermost `shared` are those of the trace before */
    size_t first;               /* where the others are in a jfr_key_list */
    bool truncated;             /* the recorder cut off its outer frames */
    bool damaged;
};

/* A file has millions of frames and thousands of distinct ones, so their ids are kept. */
struct jfr_known_frame {
    uint64_t method;
    uint32_t type; /* 0 in a free slot; UINT32_MAX if `method` is a thread's key */
    uint32_t id;
};

struct jfr_speller {
    struct jfr_chunk *chunk;
    const struct jfr_settings *settings;
    struct frame_table *frames;
    const struct jfr_type *thread_type, *trace_type, *class_type;
    struct jfr_known_frame *known_frames;
    ARRAY(uint32_t) path;
    struct text name;
};

void jfr_speller_init(struct jfr_speller *speller, struct jfr_chunk *chunk,
                      const struct jfr_settings *settings, struct frame_table *frames);
void jfr_speller_free(struct jfr_speller *speller);

/* Add the frames that a fetched trace does not share with `before` to `keys`, leaf first. Safe on any thread.
 */
struct jfr_trace jfr_read_trace(const struct jfr_chunk *chunk, uint32_t constant,
                                const struct jfr_trace *before, jfr_key_list *keys);

/* Set `path` to the stack's frames, thread first. The last call was for the trace before. */
void jfr_spell_stack(struct jfr_speller *speller, struct jfr_stack stack, const struct jfr_trace *trace,
                     const jfr_key_list *keys);

/* Of a java.lang.Thread. */
long jfr_thread_id(const struct jfr_record *thread);

/* Add java/lang/String.length for a constant of jdk.types.Method. */
void jfr_add_method_name(struct jfr_chunk *chunk, uint32_t constant, struct text *name);
