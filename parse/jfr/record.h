/* One event or constant, laid out as its type says. */
#pragma once

#include "parse/jfr/metadata.h"

/* A record without a type has no fields, and stands for a null. */
struct jfr_record {
    const struct jfr_type *type;
    const uint8_t *end;
    union {
        uint64_t number;
        const uint8_t *start; /* of a string, an array or a struct */
    } values[JFR_MOST_FIELDS];
};

void jfr_skip(struct jfr_input *input, const struct jfr_type *type);

/* A last field that is not a number is not stepped over, so reading a stack trace skips its frames. */
void jfr_record_read(struct jfr_record *record, struct jfr_input *input, const struct jfr_type *type);

/* NULL if the record has no such field. */
static inline const struct jfr_field *jfr_field(const struct jfr_record *record, enum jfr_field_name name)
{
    return record->type && record->type->positions[name]
               ? &record->type->fields.items[record->type->positions[name] - 1]
               : NULL;
}

static inline bool jfr_is_number(const struct jfr_field *field)
{
    return !field->array && (field->wire == WIRE_VARINT || field->wire == WIRE_BYTE);
}

/* A whole number, a boolean or the key of a constant; 0 if the field is missing or is something else. */
static inline int64_t jfr_number(const struct jfr_record *record, enum jfr_field_name name)
{
    const struct jfr_field *field = jfr_field(record, name);
    return field && jfr_is_number(field) ? (int64_t)record->values[record->type->positions[name] - 1].number
                                         : 0;
}

/* The bytes of a field that is not a number; otherwise none. */
struct jfr_input jfr_bytes(const struct jfr_record *record, enum jfr_field_name name);

/* 0 if the field is missing or is no float. */
float jfr_float(const struct jfr_record *record, enum jfr_field_name name);
