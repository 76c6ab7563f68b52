#include "parse/jfr/strings.h"

#include <unistr.h>

#include "base/memory.h"

enum { LONGEST_NAME = 65535 };

void jfr_skip_string(struct jfr_input *input)
{
    uint64_t encoding = jfr_byte(input);
    if (encoding == JFR_POOLED)
        jfr_varint(input);
    else if (encoding == JFR_UTF8 || encoding == JFR_LATIN1)
        jfr_advance(input, jfr_count(input));
    else if (encoding == JFR_UTF16)
        for (size_t left = jfr_count(input); left; left--)
            jfr_varint(input);
    else if (encoding > JFR_EMPTY)
        jfr_fail(input);
}

void jfr_read_string(struct jfr_input *input, struct text *text)
{
    struct jfr_input string = *input;
    jfr_skip_string(input);
    text_put(text, "");
    uint64_t encoding = jfr_byte(&string);
    if (input->failed || encoding < JFR_UTF8)
        return;
    size_t length = jfr_count(&string);
    length = length < LONGEST_NAME ? length : LONGEST_NAME;
    if (encoding == JFR_UTF8) {
        text_add(text, (const char *)string.at, length);
        return;
    }
    /* The JDK writes all its metadata in these two encodings, in which ASCII needs no conversion. */
    size_t ascii = 0;
    while (ascii < length && string.at[ascii] < 0x80)
        ascii++;
    text_add(text, (const char *)string.at, ascii);
    string.at += ascii;
    length -= ascii;
    if (!length)
        return;
    uint16_t *units = memory_resize(NULL, length, sizeof *units);
    for (size_t i = 0; i < length; i++)
        units[i] = (uint16_t)(encoding == JFR_LATIN1 ? jfr_byte(&string) : jfr_varint(&string));
    for (size_t at = 0; at < length;) {
        ucs4_t character;
        uint8_t bytes[4];
        at += (size_t)u16_mbtouc(&character, units + at, length - at);
        text_add(text, (const char *)bytes, (size_t)u8_uctomb(bytes, character, sizeof bytes));
    }
    free(units);
}
