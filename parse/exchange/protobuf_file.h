/* A whole file as one protobuf message. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

#include "base/memory.h"
#include "parse/source.h"

/* Protobuf has no magic number, so a file is told by its outermost fields. */
enum protobuf_kind { PROTOBUF_NONE, PROTOBUF_PPROF, PROTOBUF_OTLP };
enum protobuf_kind protobuf_kind_of(const char *head, size_t length);

/* Holds a message's many small parts. Zeroed, it is empty. */
struct protobuf_arena {
    string_list blocks;
    char *spare;
    size_t spare_size, bytes;
};

/* The message, which lasts until the arena is freed; or NULL with err filled. `damage` is the error's text.
 */
void *protobuf_file_read(struct source *source, const char *path,
                         const ProtobufCMessageDescriptor *descriptor, const char *damage,
                         struct protobuf_arena *arena, struct error *err);
void protobuf_arena_free(struct protobuf_arena *arena);
