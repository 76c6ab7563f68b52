#include "render/picture/fonts.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "base/memory.h"
#include "base/text.h"

/* It has the widths of Arial and Helvetica, so an SVG's labels also fit on a reviewer's Mac or Windows. */
static const char default_family[] = "Liberation Sans";

enum { REGULAR, BOLD, ASCII = 128 };

struct face {
    FT_Face face;
    char *path;
    int index;
};

struct fonts {
    FT_Library library;
    FcConfig *config;
    ARRAY(struct face) faces; /* regular, bold, then the fallbacks */
    struct glyph ascii[2][ASCII];
    ARRAY(wchar_t) missing; /* characters that no installed font has */
};

static bool add_face(struct fonts *fonts, const char *path, int index)
{
    FT_Face face;
    if (FT_New_Face(fonts->library, path, index, &face) != 0)
        return false;
    if (!FT_IS_SCALABLE(face) || !face->family_name) {
        FT_Done_Face(face);
        return false;
    }
    ARRAY_PUSH(fonts->faces, (struct face){face, memory_copy_string(path), index});
    return true;
}

/* `character`, unless 0, must be in the font. */
static bool add_best_match(struct fonts *fonts, const char *family, bool bold, wchar_t character)
{
    if (!fonts->config)
        fonts->config = FcInitLoadConfigAndFonts();
    if (!fonts->config)
        return false;
    FcPattern *wanted = memory_require(
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_WEIGHT, FcTypeInteger,
                       bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SCALABLE, FcTypeBool, FcTrue, FC_COLOR,
                       FcTypeBool, FcFalse, FC_LANG, FcTypeString, "en", NULL));
    if (character) {
        FcCharSet *characters = memory_require(FcCharSetCreate());
        FcCharSetAddChar(characters, (FcChar32)character);
        FcPatternAddCharSet(wanted, FC_CHARSET, characters);
        FcCharSetDestroy(characters);
    }
    FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult outcome;
    FcPattern *found = FcFontMatch(fonts->config, wanted, &outcome);
    FcPatternDestroy(wanted);
    if (!found)
        return false;
    FcChar8 *path;
    FcCharSet *has;
    int index = 0;
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    bool covers = !character || (FcPatternGetCharSet(found, FC_CHARSET, 0, &has) == FcResultMatch &&
                                 FcCharSetHasChar(has, (FcChar32)character));
    bool added = covers && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch &&
                 add_face(fonts, (const char *)path, index);
    FcPatternDestroy(found);
    return added;
}

/* A match always succeeds, with some other family if need be. */
static bool has_family(const struct fonts *fonts, const char *family)
{
    FcPattern *wanted = memory_require(FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL));
    FcFontSet *found = memory_require(FcFontList(fonts->config, wanted, NULL));
    bool has = found->nfont > 0;
    FcFontSetDestroy(found);
    FcPatternDestroy(wanted);
    return has;
}

static int open_faces(struct fonts *fonts, const char *choice, struct error *err)
{
    if (choice && (strchr(choice, '/') || access(choice, F_OK) == 0)) {
        for (int weight = REGULAR; weight <= BOLD; weight++)
            if (!add_face(fonts, choice, 0))
                return error_set(
                    err,
                    "--font %s: cannot read it as a scalable font; give a .ttf or .otf file, or a family",
                    choice);
        return 0;
    }
#ifdef JFLAME_STATIC
    if ((!choice || strcmp(choice, default_family) == 0) && add_face(fonts, BUILT_IN_REGULAR, 0) &&
        add_face(fonts, BUILT_IN_BOLD, 0))
        return 0;
#endif
    for (int weight = REGULAR; weight <= BOLD; weight++)
        if (!add_best_match(fonts, choice ? choice : default_family, weight == BOLD, 0))
            return error_set(
                err, "no font is installed; install the package fonts-liberation, or pass --font FILE");
    static const char *const generic[] = {"sans-serif", "sans", "serif", "monospace", "system-ui"};
    if (choice && text_index_of(choice, generic, COUNT_OF(generic)) < 0 && !has_family(fonts, choice))
        return error_set(
            err, "--font %s: no such family is installed; `fc-list : family` lists those that are", choice);
    return 0;
}

static struct fonts *new_fonts(void)
{
    struct fonts *fonts = memory_zeroed(1, sizeof *fonts);
    return memory_require(FT_Init_FreeType(&fonts->library) == 0 ? fonts : NULL);
}

struct fonts *fonts_copy(const struct fonts *fonts)
{
    struct fonts *copy = new_fonts();
    copy->config = fonts->config ? FcConfigReference(fonts->config) : NULL;
    for (const struct face *face = fonts->faces.items; face <= &fonts->faces.items[BOLD]; face++)
        memory_require(add_face(copy, face->path, face->index) ? copy : NULL);
    return copy;
}

struct fonts *fonts_open(const char *choice, struct error *err)
{
    struct fonts *fonts = new_fonts();
    if (open_faces(fonts, choice, err) == 0)
        return fonts;
    fonts_close(fonts);
    return NULL;
}

void fonts_close(struct fonts *fonts)
{
    if (!fonts)
        return;
    ARRAY_EACH (face, fonts->faces)
        free(face->path);
    FT_Done_FreeType(fonts->library);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    free(fonts->faces.items);
    free(fonts->missing.items);
    free(fonts);
}

static unsigned find_face(struct fonts *fonts, wchar_t character, unsigned preferred)
{
    if (FT_Get_Char_Index(fonts->faces.items[preferred].face, (FT_ULong)character))
        return preferred;
    for (unsigned face = BOLD + 1; face < fonts->faces.count; face++)
        if (FT_Get_Char_Index(fonts->faces.items[face].face, (FT_ULong)character))
            return face;
    enum { MOST_SEARCHES = 64 };
    if (fonts->missing.count == MOST_SEARCHES ||
        (fonts->missing.count && wmemchr(fonts->missing.items, character, fonts->missing.count)))
        return preferred;
    if (add_best_match(fonts, "sans-serif", false, character))
        return (unsigned)fonts->faces.count - 1;
    ARRAY_PUSH(fonts->missing, character);
    return preferred;
}

struct glyph fonts_glyph(struct fonts *fonts, wchar_t character, bool bold)
{
    if (character < ASCII && fonts->ascii[bold][character].advance > 0)
        return fonts->ascii[bold][character];
    struct glyph glyph = {.face = find_face(fonts, character, bold ? BOLD : REGULAR)};
    FT_Face face = fonts->faces.items[glyph.face].face;
    FT_Fixed advance = 0;
    glyph.index = FT_Get_Char_Index(face, (FT_ULong)character);
    FT_Get_Advance(face, glyph.index, FT_LOAD_NO_SCALE, &advance);
    /* Where an SVG is viewed, a font may have the missing character, which is at most an em wide. */
    glyph.advance = glyph.index ? (double)advance / face->units_per_EM : 1;
    if (character < ASCII)
        fonts->ascii[bold][character] = glyph;
    return glyph;
}

double fonts_measure(struct fonts *fonts, const char *text, size_t length, bool bold)
{
    double ems = 0;
    for (size_t at = 0; at < length;) {
        wchar_t character;
        at += text_decode(text + at, length - at, &character);
        ems += fonts_glyph(fonts, character, bold).advance;
    }
    return ems;
}

size_t fonts_count(const struct fonts *fonts)
{
    return fonts->faces.count;
}

struct font_file fonts_file(const struct fonts *fonts, size_t face)
{
    const struct face *known = &fonts->faces.items[face];
    return (struct font_file){known->path, known->face->family_name, known->index};
}
