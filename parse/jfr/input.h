/* JFR's numbers, read from bytes. Past the end they are 0 and `failed` is set, so callers check once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct jfr_input {
    const uint8_t *at, *end;
    bool failed;
};

static inline size_t jfr_left(const struct jfr_input *input)
{
    return (size_t)(input->end - input->at);
}

static inline uint64_t jfr_fail(struct jfr_input *input)
{
    input->at = input->end;
    input->failed = true;
    return 0;
}

static inline uint64_t jfr_byte(struct jfr_input *input)
{
    return input->at < input->end ? *input->at++ : jfr_fail(input);
}

/* Seven bits a byte, lowest first; a ninth byte gives all eight. */
static inline uint64_t jfr_varint(struct jfr_input *input)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 56; shift += 7) {
        uint64_t byte = jfr_byte(input);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return value | jfr_byte(input) << 56;
}

/* How many things follow. Each takes a byte at least, which bounds every loop by the size of the file. */
static inline size_t jfr_count(struct jfr_input *input)
{
    uint64_t count = jfr_varint(input);
    return count <= jfr_left(input) ? count : jfr_fail(input);
}

static inline void jfr_advance(struct jfr_input *input, size_t bytes)
{
    if (bytes <= jfr_left(input))
        input->at += bytes;
    else
        jfr_fail(input);
}
