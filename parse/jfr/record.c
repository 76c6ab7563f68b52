#include "parse/jfr/record.h"

#include "parse/jfr/strings.h"

/* Real types nest three deep; one that holds itself would never end. */
enum { MOST_NESTING = 8 };

/*
 * A varint ends at each byte without its top bit, so ends are counted a word at a time. Eight bytes without
 * one mean a ninth byte, which ends it whatever its top bit.
 */
static void skip_varints(struct jfr_input *input, size_t count)
{
    while (count && !input->failed) {
        const uint8_t *at = input->at;
        uint64_t previous = jfr_top_bits;
        for (; input->end - at >= 8; at += 8) {
            uint64_t ends = ~jfr_word(at) & jfr_top_bits, found = (ends >> 7) * (jfr_top_bits >> 7) >> 56;
            if ((ends & -ends) - 1 >= previous)
                break;
            if (found >= count) {
                while (--count)
                    ends &= ends - 1;
                input->at = at + __builtin_ctzll(ends) / 8 + 1;
                return;
            }
            count -= found;
            previous = ends;
        }
        input->at = at - __builtin_clzll(previous) / 8;
        jfr_varint(input);
        count--;
    }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MOST_NESTING
static void skip_field(struct jfr_input *input, const struct jfr_field *field, int nesting)
{
    static const size_t sizes[] = {[WIRE_BYTE] = 1, [WIRE_FLOAT] = 4, [WIRE_DOUBLE] = 8};
    const struct jfr_type *type = field->type;
    size_t count = field->array ? jfr_count(input) : 1;
    if (field->wire == WIRE_VARINT) {
        skip_varints(input, count);
    } else if (type->only_varints) {
        skip_varints(input, count * type->fields.count);
    } else if (field->wire == WIRE_STRING) {
        for (; count; count--)
            jfr_skip_string(input);
    } else if (field->wire != WIRE_STRUCT) {
        jfr_advance(input, count * sizes[field->wire]);
    } else if (nesting == MOST_NESTING || !type->fields.count) {
        jfr_fail(input);
    } else {
        for (size_t i = 0; i < count * type->fields.count && !input->failed; i++)
            skip_field(input, &type->fields.items[i % type->fields.count], nesting + 1);
    }
}
// NOLINTEND(misc-no-recursion)

void jfr_skip(struct jfr_input *input, const struct jfr_type *type)
{
    skip_field(input, &(struct jfr_field){.type = type, .wire = type->wire}, 0);
}

void jfr_record_read(struct jfr_record *record, struct jfr_input *input, const struct jfr_type *type)
{
    record->type = type;
    record->end = input->end;
    for (size_t i = 0; i < type->fields.count && i < JFR_MOST_FIELDS; i++) {
        const struct jfr_field *field = &type->fields.items[i];
        if (jfr_is_number(field)) {
            record->values[i].number = field->wire == WIRE_VARINT ? jfr_varint(input) : jfr_byte(input);
            continue;
        }
        record->values[i].start = input->at;
        if (i + 1 < type->fields.count)
            skip_field(input, field, 0);
    }
}

struct jfr_input jfr_bytes(const struct jfr_record *record, enum jfr_field_name name)
{
    const struct jfr_field *field = jfr_field(record, name);
    if (!field || jfr_is_number(field))
        return (struct jfr_input){0};
    return (struct jfr_input){record->values[record->type->positions[name] - 1].start, record->end};
}

float jfr_float(const struct jfr_record *record, enum jfr_field_name name)
{
    struct jfr_input input = jfr_bytes(record, name);
    union {
        uint32_t bits;
        float number;
    } value = {0};
    if (jfr_left(&input) >= sizeof value && jfr_field(record, name)->wire == WIRE_FLOAT)
        for (size_t i = 0; i < sizeof value; i++)
            value.bits = value.bits << 8 | jfr_byte(&input);
    return value.number;
}
