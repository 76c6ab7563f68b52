#include "render/picture/labels.h"

#include <ctype.h>
#include <stdio.h>

#include "jvm/spelling.h"
#include "jvm/telling.h"

/* Less of a name than this means nothing if it ends within a word. */
enum { LEAST_LETTERS_IF_CUT = 9 };

struct fitter {
    const struct canvas *canvas;
    struct text_style style;
    double width;
    struct text *text;
};

static bool offer(const struct fitter *fitter, const char *prefix, const char *part, size_t length,
                  const char *suffix)
{
    text_truncate(fitter->text, 0);
    text_put(fitter->text, prefix);
    text_add(fitter->text, part, length);
    text_put(fitter->text, suffix);
    bool fits =
        !fitter->text->data[text_fitting(fitter->canvas, fitter->text->data, fitter->style, fitter->width)];
    if (!fits)
        text_truncate(fitter->text, 0);
    return fits;
}

static bool starts_word(const char *at)
{
    unsigned char here = (unsigned char)*at, before = (unsigned char)at[-1];
    return (isupper(here) && (islower(before) || islower((unsigned char)at[1]))) ||
           (isalnum(here) && strchr("$_ /.:", before));
}

/* A class's last words say what it is: ConfigurationClassPostProcessor becomes …PostProcessor. */
static bool offer_last_words(const struct fitter *fitter, const char *start, const char *last_start,
                             const char *end)
{
    if (offer(fitter, "", start, (size_t)(end - start), ""))
        return true;
    for (const char *at = end - start > LONGEST_LABEL ? end - LONGEST_LABEL : start + 1;
         at + LEAST_LETTERS <= last_start; at++)
        if (starts_word(at) && offer(fitter, "…", at, (size_t)(end - at), ""))
            return true;
    return false;
}

/* A method's first words say what it does: processConfigBeanDefinitions becomes processConfig…. */
static bool offer_first_words(const struct fitter *fitter, const char *start, const char *end)
{
    if (offer(fitter, "", start, (size_t)(end - start), ""))
        return true;
    double room = fitter->width - text_width(fitter->canvas, "…", fitter->style);
    size_t most = text_fitting(fitter->canvas, start, fitter->style, room), length = most;
    while (length >= LEAST_LETTERS && !starts_word(start + length))
        length--;
    /* Cut within a word, if ending between words would waste half the room. */
    if (length * 2 < most && most >= LEAST_LETTERS_IF_CUT)
        length = most;
    while (length && strchr("_$ .:/", start[length - 1]))
        length--;
    return length >= LEAST_LETTERS && offer(fitter, "", start, length, "…");
}

static bool offer_whole_class_and_method(const struct fitter *fitter, const char *name,
                                         struct name_parts parts)
{
    return offer(fitter, "", name, strlen(name), "") ||
           offer(fitter, "", name + parts.type, strlen(name + parts.type), "") ||
           offer(fitter, "", name + parts.type, parts.signature - parts.type, "");
}

static const char *class_end(const char *name, struct name_parts parts)
{
    const char *end = name + parts.method;
    while (end > name + parts.type && (end[-1] == '.' || end[-1] == ':'))
        end--;
    return end;
}

static bool is_generic(const char *name, struct name_parts parts)
{
    char method[32] = "";
    if (parts.signature - parts.method < sizeof method)
        memcpy(method, name + parts.method, parts.signature - parts.method);
    return method_is_generic(method);
}

/* Of a path or a Go package, the last part matters. */
static const char *skip_folders(const char *start, const char *end)
{
    for (const char *at = start; at + 1 < end && *at != ' '; at++)
        start = *at == '/' ? at + 1 : start;
    return start;
}

void shorten_name(struct text *text, const struct canvas *canvas, struct label label, struct text_style style,
                  double width)
{
    struct fitter fitter = {canvas, style, width, text};
    const char *name = label.name;
    struct name_parts parts = name_split(name, label.java);
    const char *type = name + parts.type, *method = name + parts.method, *end = name + parts.signature;
    if (offer_whole_class_and_method(&fitter, name, parts))
        return;
    if (method > type && offer_last_words(&fitter, type, class_end(name, parts), end))
        return;
    if (!(method > type && is_generic(name, parts)) &&
        offer_first_words(&fitter, skip_folders(method, end), end))
        return;
    if (method > type)
        offer_last_words(&fitter, type, class_end(name, parts), class_end(name, parts));
}

static const double padding = 4, count_gap = 4;

static struct text_style count_style(uint32_t ink)
{
    return (struct text_style){9.5, blend(ink, 0x808080, 0.45), false};
}

/* The class above the method. The count of frames goes beside whichever leaves room. */
static bool draw_two_lines(struct canvas *canvas, struct rect box, struct label label, const char *count,
                           uint32_t ink)
{
    struct name_parts parts = name_split(label.name, label.java);
    const char *type = label.name + parts.type, *method = label.name + parts.method,
               *type_end = class_end(label.name, parts);
    struct text lines[2] = {{0}};
    struct text_style style = {10.5, ink, false};
    double width = box.width - 2 * padding,
           count_width = *count ? text_width(canvas, count, count_style(ink)) + count_gap : 0;
    bool has_class = false, has_method = false;
    if (method > type) {
        struct fitter upper = {canvas, style, width, &lines[0]}, lower = {canvas, style, width, &lines[1]};
        has_method = offer_first_words(&lower, method, label.name + parts.signature);
        if (has_method && text_width(canvas, lines[1].data, style) + count_width > width)
            upper.width -= count_width;
        has_class = offer_last_words(&upper, type, type_end, type_end);
        upper.width = width;
        has_class = has_class || offer_last_words(&upper, type, type_end, type_end) ||
                    offer_first_words(&upper, type, type_end);
    }
    for (int i = 1; i >= 0 && has_class && has_method; i--) {
        double baseline = baseline_around(box.y + box.height / 2 + (i ? 5.6 : -5.6), style);
        if (draw_text(canvas, box.x + padding, baseline, lines[i].data, style) + count_width <= width &&
            *count) {
            draw_text_right(canvas, box.x + box.width - padding, baseline, count, count_style(ink));
            count = "";
        }
    }
    free(lines[0].data);
    free(lines[1].data);
    return has_class && has_method;
}

void draw_label(struct canvas *canvas, struct rect box, struct label label, uint32_t ink)
{
    enum { NARROWEST = 26, TWO_LINES = 23 }; /* pixels: across for LEAST_LETTERS, and down for two lines */
    const double most_count_share = 0.25;    /* of the width; a name that is cut needs the room more */
    if (box.width < NARROWEST)
        return;
    char count[16] = "";
    if (label.more_frames)
        snprintf(count, sizeof count, "+%u", label.more_frames);
    struct text_style style = {box.height >= TWO_LINES ? 11.5 : 11, ink, false};
    double width = box.width - 2 * padding,
           count_width = *count ? text_width(canvas, count, count_style(ink)) + count_gap : 0;
    struct text text = {0};
    struct fitter fitter = {canvas, style, width - count_width, &text};
    if (!offer_whole_class_and_method(&fitter, label.name, name_split(label.name, label.java)) &&
        !(box.height >= TWO_LINES && draw_two_lines(canvas, box, label, count, ink))) {
        style.size = 10.5;
        shorten_name(&text, canvas, label, style,
                     count_width < most_count_share * width ? width - count_width : width);
    }
    double baseline = baseline_around(box.y + box.height / 2, style);
    if (text.length &&
        draw_text(canvas, box.x + padding, baseline, text.data, style) + count_width <= width + WIDTH_ERROR)
        draw_text_right(canvas, box.x + box.width - padding, baseline, count, count_style(ink));
    free(text.data);
}
