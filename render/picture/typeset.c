#include "render/picture/typeset.h"

#include "base/text.h"

double text_width(const struct canvas *canvas, const char *text, struct text_style style)
{
    return style.size * fonts_measure(canvas->fonts, text, strlen(text), style.bold);
}

size_t text_fitting(const struct canvas *canvas, const char *text, struct text_style style, double width)
{
    size_t at = 0;
    while (text[at]) {
        wchar_t character;
        size_t step = text_decode(text + at, strnlen(text + at, 4), &character);
        width -= style.size * fonts_glyph(canvas->fonts, character, style.bold).advance;
        if (width < -WIDTH_ERROR)
            break;
        at += step;
    }
    return at;
}

double draw_text(struct canvas *canvas, double x, double baseline, const char *text, struct text_style style)
{
    struct rect rect = {x, baseline, text_width(canvas, text, style), style.size};
    if (*text)
        ARRAY_PUSH(canvas->shapes,
                   (struct shape){SHAPE_TEXT, rect, 0, style.color, style.bold, memory_copy_string(text)});
    return rect.width;
}

double draw_text_right(struct canvas *canvas, double right, double baseline, const char *text,
                       struct text_style style)
{
    return draw_text(canvas, right - text_width(canvas, text, style), baseline, text, style);
}

double draw_text_within(struct canvas *canvas, double x, double baseline, double width, const char *text,
                        struct text_style style)
{
    if (!text[text_fitting(canvas, text, style, width)])
        return draw_text(canvas, x, baseline, text, style);
    size_t kept = text_fitting(canvas, text, style, width - text_width(canvas, "…", style));
    char *cut = text_format("%.*s%s", (int)kept, text, kept ? "…" : "");
    double drawn = draw_text(canvas, x, baseline, cut, style);
    free(cut);
    return drawn;
}

void draw_paragraph(struct canvas *canvas, double x, const char *text, struct text_style style,
                    int most_lines)
{
    const double line_height = 1.32; /* in ems */
    double width = canvas->right - x;
    for (int line = 1; *text && line <= most_lines; line++) {
        size_t length = line == most_lines ? strlen(text) : text_fitting(canvas, text, style, width);
        const char *space = text[length] ? memrchr(text, ' ', length + 1) : NULL;
        if (space && space > text)
            length = (size_t)(space - text);
        char *part = text_format("%.*s", (int)length, text);
        draw_text_within(canvas, x, canvas->y + style.size, width, part, style);
        free(part);
        canvas->y += style.size * line_height;
        text += length + (text[length] == ' ');
    }
}

void legend_add(legend *entries, enum shape_kind swatch, uint32_t color, const char *text)
{
    struct legend_entry added = {swatch, color, ""};
    size_t length = strnlen(text, sizeof added.text - 1);
    while ((text[length] & 0xc0) == 0x80) /* inside a character */
        length--;
    memcpy(added.text, text, length);
    ARRAY_EACH (entry, *entries)
        if (strcmp(entry->text, added.text) == 0)
            return;
    ARRAY_PUSH(*entries, added);
}

void draw_legend(struct canvas *canvas, double x, legend *entries)
{
    const double line_height = 17, swatch = 10, gap = 14;
    struct text_style style = {11, canvas->theme->muted, false};
    double at = x;
    ARRAY_EACH (entry, *entries) {
        double indent = entry->swatch == SHAPE_TEXT ? 0 : swatch + 5;
        if (at > x && at + indent + text_width(canvas, entry->text, style) > canvas->right) {
            at = x;
            canvas->y += line_height;
        }
        double middle = canvas->y + line_height / 2;
        if (indent)
            shapes_add(&canvas->shapes, entry->swatch, (struct rect){at, middle - swatch / 2, swatch, swatch},
                       2, entry->color);
        at += indent;
        at += draw_text_within(canvas, at, baseline_around(middle, style), canvas->right - at, entry->text,
                               style) +
              gap;
    }
    canvas->y += entries->count ? line_height : 0;
    free(entries->items);
    *entries = (legend){0};
}
