#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistr.h>

#include "base/memory.h"

static void reserve(struct text *text, size_t more)
{
    if (text->length + more >= text->capacity)
        text->data = memory_grow(text->data, &text->capacity, text->length + more + 1, 1);
}

void text_add(struct text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_put_list(struct text *text, const char *const *strings)
{
    for (; *strings; strings++)
        text_put(text, *strings);
}

static void add_formatted(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    reserve(text, 64);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)vsnprintf(text->data + text->length, room, format, arguments);
    if (length >= room) {
        reserve(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
    }
    text->length += length;
    va_end(again);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

char *text_format(const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

char *text_decimal(char buffer[DECIMAL_SIZE], int64_t scaled, int decimals)
{
    uint64_t digits = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (; decimals && digits % 10 == 0; decimals--)
        digits /= 10;
    char *at = buffer + DECIMAL_SIZE;
    *--at = '\0';
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place && place == decimals)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (scaled < 0)
        *--at = '-';
    return at;
}

void text_truncate(struct text *text, size_t length)
{
    text->length = length;
    text_add(text, "", 0);
}

/* The compiler makes SSE2 or NEON of it, which every x86-64 or arm64 has. */
typedef signed char lanes __attribute__((vector_size(16)));

void text_replace_bytes(char *bytes, size_t length, char from, char to)
{
    lanes some;
    for (size_t at = 0; length < sizeof some && at < length; at++)
        if (bytes[at] == from)
            bytes[at] = to;
    for (size_t at = 0, last = length - sizeof some; length >= sizeof some && at < length;
         at += sizeof some) {
        memcpy(&some, bytes + (at < last ? at : last), sizeof some);
        some ^= (some == (signed char)from) & (signed char)(from ^ to);
        memcpy(bytes + (at < last ? at : last), &some, sizeof some);
    }
}

void text_replace(struct text *text, char from, char to)
{
    text_add(text, "", 0);
    text_replace_bytes(text->data, text->length, from, to);
}

size_t text_decode(const char *bytes, size_t length, wchar_t *character)
{
    *character = (unsigned char)*bytes;
    if (*character < 0x80)
        return 1;
    ucs4_t decoded;
    int used = u8_mbtoucr(&decoded, (const uint8_t *)bytes, length);
    *character = used > 0 ? (wchar_t)decoded : 0;
    return used > 0 ? (size_t)used : 1;
}

static bool is_printable(wchar_t c)
{
    bool reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    bool controls = c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029;
    return !controls && !reorders && c != 0xfffe && c != 0xffff;
}

bool text_is_plain(const char *bytes, size_t length, char unwanted, char also_unwanted)
{
    lanes odd = {0}, next;
    char padded[sizeof next];
    if (length < sizeof next) {
        bytes = memcpy(memset(padded, 'a', sizeof padded), bytes, length);
        length = sizeof padded;
    }
    for (size_t at = 0, last = length - sizeof next; at < length; at += sizeof next) {
        memcpy(&next, bytes + (at < last ? at : last), sizeof next);
        odd |= (next < ' ') | (next > '~') | (next == (signed char)unwanted) |
               (next == (signed char)also_unwanted);
    }
    uint64_t halves[2];
    memcpy(halves, &odd, sizeof halves);
    return !(halves[0] | halves[1]);
}

void text_add_printable(struct text *text, const char *bytes, size_t length)
{
    size_t start = 0;
    for (size_t at = text_is_plain(bytes, length, 0, 0) ? length : 0; at < length;) {
        if (bytes[at] >= ' ' && bytes[at] <= '~') {
            at++;
            continue;
        }
        wchar_t character;
        size_t end = at + text_decode(bytes + at, length - at, &character);
        if (!is_printable(character)) {
            text_add(text, bytes + start, at - start);
            for (; at < end; at++)
                text_printf(text, "\\x%02X", (unsigned char)bytes[at]);
            start = end;
        }
        at = end;
    }
    text_add(text, bytes + start, length - start);
}

char *text_printable(const char *string)
{
    struct text text = {0};
    text_add_printable(&text, string, strlen(string));
    return text.data;
}

void text_add_address(struct text *text, const char *path)
{
    for (; *path; path++)
        text_printf(text, isalnum((unsigned char)*path) || strchr("-._~/", *path) ? "%c" : "%%%02X",
                    (unsigned char)*path);
}

int text_index_of(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i] && *word == *words[i] && strcmp(word, words[i]) == 0)
            return (int)i;
    return -1;
}

struct text *text_set_printable(struct text *text, const char *bytes, size_t length)
{
    text->length = 0;
    text_add_printable(text, bytes, length);
    return text;
}

void text_add_without_digits(struct text *text, const char *bytes, size_t length)
{
    size_t kept = text->length;
    text_add(text, bytes, length);
    for (size_t i = 0; i < length; i++)
        if (bytes[i] < '0' || bytes[i] > '9')
            text->data[kept++] = bytes[i];
    text_truncate(text, kept);
}
