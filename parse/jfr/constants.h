/* A chunk's constants: found by type and key, and read only when they are asked for. */
#pragma once

#include "base/text.h"
#include "parse/jfr/chunk.h"

/* Index a constants event, after its size and type. */
void jfr_locate_constants(struct jfr_chunk *chunk, struct jfr_input *input);

/* The constant's place in `constants`, or INTERN_NONE. */
uint32_t jfr_find_constant(const struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key);
uint32_t jfr_constant_of(const struct jfr_chunk *chunk, const struct jfr_record *record,
                         enum jfr_field_name name);

/*
 * Find constants and start to load them, so that they wait for memory together, not in turn. They count as
 * work once, here, and jfr_peek_constant reads them.
 */
void jfr_fetch_constants(struct jfr_chunk *chunk, const struct jfr_type *type, const uint64_t *keys,
                         size_t count, uint32_t *constants);
struct jfr_record jfr_peek_constant(const struct jfr_chunk *chunk, uint32_t constant);

/* INTERN_NONE gives a null record. */
struct jfr_record jfr_read_constant(struct jfr_chunk *chunk, uint32_t constant);

/* Add a field's text, whether it is a string or a constant that wraps one, as symbols and enums do. */
void jfr_add_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                  struct text *text);

/* The same, alone in `scratch`. */
const char *jfr_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                     struct text *scratch);
