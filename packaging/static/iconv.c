/*
 * The static file's iconv, which decodes UTF-16 and UTF-32 to UTF-8. glibc's own would load these encodings
 * from the machine's files.
 */
#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <string.h>
#include <unistr.h>

#include "base/memory.h"

static const struct encoding {
    const char *name;
    size_t unit_size;
    bool big_endian;
} encodings[] = {{"UTF-16LE", 2}, {"UTF-16BE", 2, true}, {"UTF-32LE", 4}, {"UTF-32BE", 4, true}};

/* libunistring's other failure is -2, for too little input or room. */
enum { INVALID = -1 };

iconv_t iconv_open(const char *to, const char *from)
{
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (strcmp(to, "UTF-8") == 0 && strcmp(from, encodings[i].name) == 0)
            return (iconv_t)&encodings[i];
    errno = EINVAL;
    return (iconv_t)-1; // NOLINT(performance-no-int-to-ptr): as POSIX has it
}

int iconv_close(iconv_t descriptor)
{
    return 0;
}

static uint32_t unit_at(struct encoding from, const uint8_t *bytes)
{
    uint32_t first = from.big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
    if (from.unit_size == 2)
        return first;
    uint32_t second = from.big_endian ? bytes[2] << 8 | bytes[3] : bytes[3] << 8 | bytes[2];
    return from.big_endian ? first << 16 | second : second << 16 | first;
}

size_t iconv(iconv_t descriptor, char **input, size_t *input_left, char **output, size_t *output_left)
{
    const struct encoding from = *(const struct encoding *)descriptor;
    uint8_t *in = (uint8_t *)*input, *end = in + *input_left;
    uint8_t *out = (uint8_t *)*output, *full = out + *output_left;
    int units = 1, written = 0;
    while (written >= 0 && in + from.unit_size <= end && out < full) {
        ucs4_t character = unit_at(from, in);
        units = 1;
        if (character >= 0x80 && from.unit_size == 2) {
            size_t count = end - in >= 4 ? 2 : 1;
            uint16_t pair[] = {(uint16_t)character, count == 2 ? (uint16_t)unit_at(from, in + 2) : 0};
            units = u16_mbtoucr(&character, pair, count);
        }
        written = units < 0 ? units : u8_uctomb(out, character, full - out);
        if (written > 0) {
            in += (size_t)units * from.unit_size;
            out += written;
        }
    }
    *input = (char *)in;
    *input_left = (size_t)(end - in);
    *output = (char *)out;
    *output_left = (size_t)(full - out);
    if (in == end)
        return 0;
    errno = written == INVALID ? EILSEQ : units < 0 || *input_left < from.unit_size ? EINVAL : E2BIG;
    return (size_t)-1;
}
