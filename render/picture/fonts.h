/* Finds fonts with fontconfig and measures text with FreeType. A missing character gets another font. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <wchar.h>

#include "base/error.h"

/* In the static file, FreeType takes these paths for the two faces inside it. */
#define BUILT_IN_REGULAR "built-in:regular"
#define BUILT_IN_BOLD "built-in:bold"

struct fonts;

/* `choice` is a family, a font file or NULL. Returns NULL on failure. */
struct fonts *fonts_open(const char *choice, struct error *err);
void fonts_close(struct fonts *fonts);

/* The same as they were when opened, for another thread. */
struct fonts *fonts_copy(const struct fonts *fonts);

struct glyph {
    unsigned face, index;
    double advance; /* in ems */
};

struct glyph fonts_glyph(struct fonts *fonts, wchar_t character, bool bold);

/* The width of UTF-8 text in ems, without kerning. */
double fonts_measure(struct fonts *fonts, const char *text, size_t length, bool bold);

struct font_file {
    const char *path, *family;
    int index;
};

/* The faces that have been used so far. */
size_t fonts_count(const struct fonts *fonts);
struct font_file fonts_file(const struct fonts *fonts, size_t face);
