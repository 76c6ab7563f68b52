/* JFR's numbers, read from bytes. Past the end they are 0 and `failed` is set, so callers check once. */
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Numbers are read a word at a time, so this many bytes after the end must be readable. */
enum { JFR_PADDING = 8 };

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

static const uint64_t jfr_top_bits = 0x8080808080808080U;

static inline uint64_t jfr_word(const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return le64toh(word);
}

/* Seven bits a byte, lowest first; a ninth byte gives all eight. Past one byte, it is read without a loop. */
static inline uint64_t jfr_varint(struct jfr_input *input)
{
    if (input->at == input->end)
        return jfr_fail(input);
    if (*input->at < 0x80)
        return *input->at++;
    uint64_t word = jfr_word(input->at), ends = ~word & jfr_top_bits;
    size_t length = ends ? (size_t)__builtin_ctzll(ends) / 8 + 1 : 9;
    if (length > jfr_left(input))
        return jfr_fail(input);
    word &= (ends ^ (ends - 1)) & ~jfr_top_bits;
    word = (word & 0x007f007f007f007fU) | (word & 0x7f007f007f007f00U) >> 1;
    word = (word & 0x00003fff00003fffU) | (word & 0x3fff00003fff0000U) >> 2;
    word = (word & 0x000000000fffffffU) | (word & 0x0fffffff00000000U) >> 4;
    input->at += length;
    return ends ? word : word | (uint64_t)input->at[-1] << 56;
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
