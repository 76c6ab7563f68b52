/* A chunk's events, passed to handlers by their type. */
#pragma once

#include "parse/jfr/chunk.h"

/* Read the metadata, and find the constants and each type's events. Both numbers are offsets in the chunk. */
void jfr_open_events(struct jfr_chunk *chunk, size_t first, size_t metadata_at);

/* What to do with the events of one type. `variant` is the handler's own. */
struct jfr_handler {
    const char *type;
    void (*handle)(void *context, const struct jfr_record *event, int variant);
    int variant;
};

/* Passes events to their handlers, in the order of the file, until the chunk proves damaged or overworked. */
struct jfr_visit {
    struct jfr_chunk *chunk;
    const struct jfr_handler **handler_of; /* by type */
    struct jfr_input events;
    const struct jfr_type *type; /* of the last event */
};

struct jfr_visit jfr_visit_start(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count);

/* Handle one more event, or return false. */
bool jfr_visit_next(struct jfr_visit *visit, void *context);
void jfr_visit_free(struct jfr_visit *visit);

/* A whole visit. */
void jfr_chunk_visit(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count,
                     void *context);
