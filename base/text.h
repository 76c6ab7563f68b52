/* A growing string, and the few string operations that libc lacks. Text is UTF-8 throughout. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>

/* Zeroed, it is empty. After any addition, data is NUL-terminated; free(data) releases it. */
struct text {
    char *data;
    size_t length, capacity;
};

void text_add(struct text *text, const char *bytes, size_t length);

static inline void text_put(struct text *text, const char *string)
{
    text_add(text, string, strlen(string));
}

/* Add each of the strings, several times quicker than text_printf would. */
#define TEXT_PUT_ALL(text, ...) text_put_list(text, (const char *[]){__VA_ARGS__, NULL})
void text_put_list(struct text *text, const char *const *strings);

void text_printf(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_truncate(struct text *text, size_t length);

enum { DECIMAL_SIZE = 24 };

/*
 * Spell scaled / 10^decimals, with no zeros at the end of its fraction, and return where in the buffer it
 * starts. A picture has several numbers a box, and printf's %f would be most of its time.
 */
char *text_decimal(char buffer[DECIMAL_SIZE], int64_t scaled, int decimals);

/* A new string, which the caller frees. */
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/*
 * Add bytes from outside. Invalid UTF-8 and characters that steer a terminal or reorder a line become \xNN,
 * so the result is safe in XML, JSON and terminals, and different names stay different.
 */
void text_add_printable(struct text *text, const char *bytes, size_t length);

/* The same in place of what the text held. Returns it. */
struct text *text_set_printable(struct text *text, const char *bytes, size_t length);

/* The same, as a new string. */
char *text_printable(const char *string) __attribute__((returns_nonnull));

/* Add a file's path as a relative address, with percent escapes. */
void text_add_address(struct text *text, const char *path);

/* Decode one character and return its length. An invalid byte has length 1 and decodes as 0. */
size_t text_decode(const char *bytes, size_t length, wchar_t *character);

static inline bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline bool text_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && memcmp(string + length - suffix_length, suffix, suffix_length) == 0;
}

/* What follows the last slash; its distance from `path` is the length of the folder. */
static inline const char *text_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void text_add_without_digits(struct text *text, const char *bytes, size_t length);
void text_replace_bytes(char *bytes, size_t length, char from, char to);
void text_replace(struct text *text, char from, char to);

/* Whether all is printable ASCII other than the two characters. */
bool text_is_plain(const char *bytes, size_t length, char unwanted, char also_unwanted);

/* The position of word in words, or -1. NULL entries match nothing. */
int text_index_of(const char *word, const char *const *words, size_t count);
