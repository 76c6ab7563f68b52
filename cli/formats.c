#include "cli/formats.h"

#include <strings.h>

#include "base/zstd_stream.h"
#include "render/page/page.h"
#include "render/picture/png.h"
#include "render/picture/svg.h"
#include "render/text/collapsed.h"
#include "render/text/json.h"
#include "render/text/markdown.h"
#include "render/text/pprof.h"
#include "render/text/speedscope.h"
#include "render/text/terminal.h"

static int write_png(FILE *out, const struct writing *writing)
{
    return png_write(out, &writing->analysis->picture, writing->fonts, writing->analysis->settings->scale,
                     writing->analysis->catalog->cores, writing->err);
}

static int write_svg(FILE *out, const struct writing *writing)
{
    svg_write(out, &writing->analysis->picture, writing->fonts, writing->analysis->catalog->cores);
    return 0;
}

static int write_html(FILE *out, const struct writing *writing)
{
    const struct analysis *analysis = writing->analysis;
    const struct settings *settings = analysis->settings;
    page_write(out, &(struct page){&analysis->study.result, analysis->view, &settings->picture,
                                   &settings->focus, settings->theme, writing->fonts});
    return 0;
}

static int write_json(FILE *out, const struct writing *writing)
{
    json_write(out, json_of_result(&writing->analysis->study.result));
    return 0;
}

static int write_text(FILE *out, const struct writing *writing)
{
    terminal_write(out, &writing->analysis->study.result, false);
    return 0;
}

static int write_markdown(FILE *out, const struct writing *writing)
{
    markdown_write(out, &writing->analysis->study.result, writing->image);
    return 0;
}

static int export_side(FILE *out, const struct writing *writing,
                       int (*write)(FILE *, struct catalog *, const struct plan *,
                                    const struct export_options *, struct error *))
{
    const struct settings *settings = writing->analysis->settings;
    struct export_options options = {settings->build.stacks, &settings->measures,
                                     settings->result.measure ? writing->analysis->study.result.measure
                                                              : MEASURE_UNSTATED,
                                     writing->merge, settings->picture.reversed};
    return write(out, writing->analysis->catalog, &writing->analysis->study.plan, &options, writing->err);
}

static int write_pprof(FILE *out, const struct writing *writing)
{
    return export_side(out, writing, pprof_write);
}

static int write_speedscope(FILE *out, const struct writing *writing)
{
    return export_side(out, writing, speedscope_write);
}

static int write_collapsed(FILE *out, const struct writing *writing)
{
    return export_side(out, writing, collapsed_write);
}

static int write_compressed(FILE *out, const struct writing *writing)
{
    FILE *compressing = zstd_stream_open(out, ZSTD_USUAL);
    int status = write_collapsed(compressing, writing);
    fclose(compressing);
    return status;
}

const struct format formats[] = {
    {"png", write_png, .needs_fonts = true, .needs_picture = true, .is_default = true},
    {"svg", write_svg, .needs_fonts = true, .needs_picture = true, .needs_tooltips = true},
    {"html", write_html, .needs_fonts = true, .is_default = true},
    {"md", write_markdown},
    {"speedscope.json", write_speedscope, .holds_one_side = true}, /* before json, which it ends in */
    {"json", write_json},
    {"txt", write_text},
    {"collapsed", write_collapsed, .holds_one_side = true},
    {"collapsed.zst", write_compressed, .holds_one_side = true},
    {"pb.gz", write_pprof, .holds_one_side = true},
};

const size_t format_count = COUNT_OF(formats);

void write_format_names(FILE *out)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        fprintf(out, " .%s", formats[i].name);
}

const struct format *format_find(const char *path)
{
    size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t extension = strlen(formats[i].name);
        if (length >= extension && strcasecmp(path + length - extension, formats[i].name) == 0 &&
            (length == extension || path[length - extension - 1] == '.'))
            return &formats[i];
    }
    return NULL;
}

/* Writers match names that no earlier stage did. */
int format_write(FILE *out, const struct format *format, const struct writing *writing)
{
    const struct analysis *analysis = writing->analysis;
    bool failed = format->write(out, writing) < 0 ||
                  catalog_check_patterns(analysis->catalog, writing->err) < 0 ||
                  pattern_list_check(&analysis->settings->highlight, writing->err) < 0 ||
                  pattern_list_check(&analysis->settings->focus, writing->err) < 0;
    return failed ? -1 : 0;
}

int format_prepare(const struct format *format, const struct writing *writing)
{
    struct analysis *analysis = writing->analysis;
    if (format->needs_fonts && !analysis->view && analysis_choose_view(analysis, writing->err) < 0)
        return -1;
    if (format->needs_picture && !analysis->picture.title)
        analysis_draw(analysis, writing->fonts, writing->with_tooltips);
    return 0;
}
