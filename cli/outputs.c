#include "cli/outputs.h"

#include <errno.h>
#include <strings.h>
#include <unistd.h>

#include "base/zstd_stream.h"
#include "cli/places.h"
#include "cli/staging.h"
#include "render/page/page.h"
#include "render/picture/png.h"
#include "render/picture/svg.h"
#include "render/text/collapsed.h"
#include "render/text/json.h"
#include "render/text/markdown.h"
#include "render/text/pprof.h"
#include "render/text/speedscope.h"
#include "render/text/terminal.h"

struct writing {
    const output_list *outputs;
    const struct output *current;
    struct analysis *analysis;
    struct fonts *fonts;
    struct error *err;
    bool merge;
};

struct format {
    const char *name;
    int (*write)(FILE *out, const struct writing *writing);
    bool needs_fonts, needs_picture, holds_one_side, is_default;
};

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

char *outputs_find_image(const output_list *outputs, const struct output *from,
                         const struct settings *settings)
{
    const char *given = settings->image_url;
    if (given)
        return *given ? memory_copy_string(given) : NULL;
    ARRAY_EACH (output, *outputs)
        if (output->format->write == write_png && !is_stream(output->path))
            return link_between(from->path, output->path);
    return NULL;
}

static int write_markdown(FILE *out, const struct writing *writing)
{
    char *image = outputs_find_image(writing->outputs, writing->current, writing->analysis->settings);
    markdown_write(out, &writing->analysis->study.result, image);
    free(image);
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

static const struct format formats[] = {
    {"png", write_png, .needs_fonts = true, .needs_picture = true, .is_default = true},
    {"svg", write_svg, .needs_fonts = true, .needs_picture = true},
    {"html", write_html, .needs_fonts = true, .is_default = true},
    {"md", write_markdown},
    {"speedscope.json", write_speedscope, .holds_one_side = true}, /* before json, which it ends in */
    {"json", write_json},
    {"txt", write_text},
    {"collapsed", write_collapsed, .holds_one_side = true},
    {"collapsed.zst", write_compressed, .holds_one_side = true},
    {"pb.gz", write_pprof, .holds_one_side = true},
};

void write_format_names(FILE *out)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        fprintf(out, " .%s", formats[i].name);
}

static const struct format *find_format(const char *path)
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

static int add_named_output(output_list *outputs, const struct settings *settings, int side_count,
                            const char *path, struct error *err)
{
    const struct format *format = strchr(path, '.') ? find_format(path) : NULL;
    if (!format && settings->format)
        format = find_format(settings->format);
    if (!format)
        return error_set(
            err,
            "-o %s: cannot tell the format; end the name in .png, .svg, .json or another format from --help, "
            "or pass --format",
            path);
    if (format->holds_one_side && side_count > 1)
        return error_set(err, "-o %s: %s output holds one side, so write it with `jflame render`", path,
                         format->name);
    if (is_stdout(path) && outputs_use_stdout(outputs))
        return error_set(err, "-o %s: only one output can go to standard output", path);
    ARRAY_PUSH(*outputs, (struct output){memory_copy_string(path), format});
    return 0;
}

int outputs_choose(output_list *outputs, const struct settings *settings, int side_count, const char *stem,
                   struct error *err)
{
    const struct format *chosen = settings->format ? find_format(settings->format) : NULL;
    if (settings->format && !chosen)
        return error_set(err, "--format %s: no such format; `jflame --help` lists them", settings->format);
    ARRAY_EACH (path, settings->outputs)
        if (add_named_output(outputs, settings, side_count, *path, err) < 0)
            return -1;
    for (const struct format *format = formats;
         !settings->outputs.count && format < formats + COUNT_OF(formats); format++) {
        if (chosen ? format != chosen : !format->is_default)
            continue;
        char *path = text_format("%s.flame.%s", stem, format->name);
        int status = add_named_output(outputs, settings, side_count, path, err);
        free(path);
        if (status < 0)
            return -1;
    }
    return 0;
}

void outputs_free(output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        free(output->path);
    free(outputs->items);
}

bool outputs_need_fonts(const output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        if (output->format->needs_fonts)
            return true;
    return false;
}

bool outputs_use_stdout(const output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        if (is_stdout(output->path))
            return true;
    return false;
}

static int prepare(const struct format *format, const struct writing *writing)
{
    struct analysis *analysis = writing->analysis;
    if (format->needs_fonts && !analysis->view && analysis_choose_view(analysis, writing->err) < 0)
        return -1;
    if (format->needs_picture && !analysis->picture.title)
        analysis_draw(analysis, writing->fonts);
    return 0;
}

/* Writers match names that no earlier stage did. */
static int write_checked(FILE *out, const struct format *format, const struct writing *writing)
{
    const struct analysis *analysis = writing->analysis;
    bool failed = format->write(out, writing) < 0 ||
                  catalog_check_patterns(analysis->catalog, writing->err) < 0 ||
                  pattern_list_check(&analysis->settings->highlight, writing->err) < 0 ||
                  pattern_list_check(&analysis->settings->focus, writing->err) < 0;
    return failed ? -1 : 0;
}

int outputs_write_format(FILE *out, const char *name, struct analysis *analysis, struct fonts *fonts,
                         struct error *err)
{
    struct writing writing = {&(output_list){0}, NULL, analysis, fonts, err};
    const struct format *format = find_format(name);
    return prepare(format, &writing) < 0 ? -1 : write_checked(out, format, &writing);
}

bool output_is(const struct output *output, const char *format)
{
    return strcmp(output->format->name, format) == 0;
}

static int write_stream(const struct output *output, output_writer *write, void *context, struct error *err)
{
    FILE *out = is_stdout(output->path) ? fdopen(dup(STDOUT_FILENO), "w") : fopen(output->path, "w");
    if (!out)
        return error_set(err, "%s: cannot write it: %s; name a file with -o", output->path, strerror(errno));
    return finish_output(out, strcmp(output->path, "-") == 0 ? "standard output" : output->path,
                         write(out, output, context, err), err);
}

int outputs_deliver(const output_list *outputs, output_writer *write, void *context, struct error *err)
{
    /* Streams go first: they may block, and Ctrl-C must work then. */
    ARRAY_EACH (output, *outputs)
        if (is_stream(output->path) && write_stream(output, write, context, err) < 0)
            return -1;
    struct staging staging;
    staging_begin(&staging);
    int status = 0;
    for (size_t i = 0; i < outputs->count && status == 0; i++) {
        const struct output *output = &outputs->items[i];
        if (is_stream(output->path))
            continue;
        FILE *out = staging_open(&staging, output->path, err);
        status = out ? finish_output(out, output->path, write(out, output, context, err), err) : -1;
    }
    return staging_finish(&staging, status, err);
}

static int write_analysis(FILE *out, const struct output *output, void *context, struct error *err)
{
    struct writing *writing = context;
    writing->current = output;
    return write_checked(out, output->format, writing);
}

int outputs_write(const output_list *outputs, struct analysis *analysis, struct fonts *fonts, bool merge,
                  struct error *err)
{
    struct writing writing = {outputs, NULL, analysis, fonts, err, merge};
    ARRAY_EACH (output, *outputs)
        if (prepare(output->format, &writing) < 0)
            return -1;
    return outputs_deliver(outputs, write_analysis, &writing, err);
}

void outputs_print_names(const output_list *outputs)
{
    struct text line = {0};
    ARRAY_EACH (output, *outputs) {
        text_put(&line, line.length ? ", " : "\nWrote ");
        text_add_printable(&line, output->path, strlen(output->path));
    }
    puts(line.data);
    free(line.data);
}
