#include "parse/jfr/events.h"

#include "parse/jfr/constants.h"

enum { METADATA_EVENT, CONSTANTS_EVENT };

static struct jfr_input events_from(const struct jfr_chunk *chunk, size_t offset)
{
    return (struct jfr_input){chunk->bytes.items + offset, chunk->bytes.items + chunk->bytes.count};
}

/* Step over one event and give its type's id and its fields. */
static bool next_event(struct jfr_chunk *chunk, struct jfr_input *events, uint64_t *id,
                       struct jfr_input *fields)
{
    if (!jfr_left(events) || chunk->damaged)
        return false;
    *fields = *events;
    jfr_advance(events, jfr_varint(fields));
    bool whole = !events->failed && events->at > fields->at;
    if (whole) {
        fields->end = events->at;
        *id = jfr_varint(fields);
    }
    if (!whole || fields->failed)
        chunk->damaged = true;
    return !chunk->damaged;
}

static void widen(struct jfr_input *extent, struct jfr_input more)
{
    if (more.at && (!extent->at || more.at < extent->at))
        extent->at = more.at;
    if (more.at && (!extent->end || more.end > extent->end))
        extent->end = more.end;
}

/* Events of one type mostly come together, so `last` saves the search. */
static const struct jfr_type *type_of_event(const struct jfr_chunk *chunk, uint64_t id,
                                            const struct jfr_type *last)
{
    return last && last->id == id ? last : jfr_type_of_id(&chunk->metadata, id);
}

static void index_events(struct jfr_chunk *chunk, size_t first)
{
    chunk->holdings = memory_zeroed(chunk->metadata.types.count, sizeof *chunk->holdings);
    struct jfr_input events = events_from(chunk, first), fields;
    const struct jfr_type *type = NULL;
    uint64_t id;
    for (const uint8_t *start = events.at; next_event(chunk, &events, &id, &fields); start = events.at) {
        if (id == CONSTANTS_EVENT)
            jfr_locate_constants(chunk, &fields);
        type = type_of_event(chunk, id, type);
        if (type)
            widen(&jfr_holding(chunk, type)->events, (struct jfr_input){start, events.at});
    }
}

void jfr_open_events(struct jfr_chunk *chunk, size_t first, size_t metadata_at)
{
    struct jfr_input events = events_from(chunk, metadata_at), fields;
    uint64_t id;
    if (!next_event(chunk, &events, &id, &fields))
        return;
    jfr_metadata_read(&chunk->metadata, &fields);
    chunk->damaged = fields.failed || id != METADATA_EVENT;
    chunk->string_type = jfr_type_named(&chunk->metadata, "java.lang.String");
    index_events(chunk, first);
}

struct jfr_visit jfr_visit_start(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count)
{
    const struct jfr_metadata *metadata = &chunk->metadata;
    struct jfr_visit visit = {chunk, memory_zeroed(metadata->types.count, sizeof *visit.handler_of)};
    for (size_t i = 0; i < count; i++) {
        const struct jfr_type *type = jfr_type_named(metadata, handlers[i].type);
        if (!type)
            continue;
        visit.handler_of[type - metadata->types.items] = &handlers[i];
        widen(&visit.events, jfr_holding(chunk, type)->events);
    }
    return visit;
}

bool jfr_visit_next(struct jfr_visit *visit, void *context)
{
    struct jfr_chunk *chunk = visit->chunk;
    const struct jfr_handler *handler = NULL;
    struct jfr_input fields;
    for (uint64_t id; !handler;) {
        if (!next_event(chunk, &visit->events, &id, &fields))
            return false;
        visit->type = type_of_event(chunk, id, visit->type);
        handler = visit->type ? visit->handler_of[visit->type - chunk->metadata.types.items] : NULL;
    }
    struct jfr_record event;
    jfr_record_read(&event, &fields, visit->type);
    if (fields.failed)
        chunk->damaged = true;
    if (fields.failed || jfr_chunk_is_overworked(chunk))
        return false;
    handler->handle(context, &event, handler->variant);
    return true;
}

void jfr_visit_free(struct jfr_visit *visit)
{
    free((void *)visit->handler_of);
}

void jfr_chunk_visit(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count, void *context)
{
    struct jfr_visit visit = jfr_visit_start(chunk, handlers, count);
    while (jfr_visit_next(&visit, context))
        continue;
    jfr_visit_free(&visit);
}
