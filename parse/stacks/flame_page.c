/*
 * async-profiler's HTML flame graphs, whose script has one call a line for each box. Releases 2.x write
 * f(level,left,width,type,'name'). From 3.0 the names are in a pool, and f, u (up) and n (next) give only
 * what differs from the box before.
 */
#include <ctype.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/lines.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/flame_boxes.h"
#include "parse/stacks/reversed.h"
#include "tree/limits.h"

enum { INTERPRETED, JIT, INLINED, NATIVE, CPP, KERNEL, C1, PAGE_TYPES };
enum { COLORS_BEFORE_2_7 = 5, MOST_ARGUMENTS = 8 };

static const char *const damaged = "the flame graph's data is damaged here; save the page again, unedited";

static const char *const reversed =
    "the page's stacks are reversed; record it without `reverse`, and pass --reverse to jflame";

struct page {
    struct recording *recording;
    struct run_header header;
    enum { IN_VIEWER, IN_POOL, IN_BOXES, ENDED } part;
    int colors;
    string_list pool;
    size_t pool_bytes;
    flame_boxes boxes;
};

/* Unescape a quoted string in place. Returns what follows it, or NULL. */
static char *unquote(char *quote)
{
    char *out = quote, *in = quote + 1;
    for (; *in && *in != '\''; in++) {
        in += *in == '\\' && in[1];
        *out++ = *in;
    }
    *out = '\0';
    return *in ? in + 1 : NULL;
}

/* A name's first character says how much of the name before it comes first. */
static const char *read_pooled_name(struct page *page, char *line)
{
    if (*line != '\'' || !unquote(line) || (unsigned char)*line < ' ')
        return damaged;
    char *name = page->pool.count
                     ? text_format("%.*s%s", (unsigned char)*line - ' ', ARRAY_LAST(page->pool), line + 1)
                     : memory_copy_string(line);
    ARRAY_PUSH(page->pool, name);
    page->pool_bytes += strlen(name);
    return page->pool.count > LIMIT_NAMES || page->pool_bytes > LIMIT_NAME_BYTES
               ? "there are more names than jflame reads; record for less time"
               : NULL;
}

/* Arguments that are left out stay 0. Returns false unless all are whole numbers, but for one name. */
static bool read_arguments(char *at, double *numbers, const char **name)
{
    for (int count = 0; count < MOST_ARGUMENTS; at++) {
        if (*at == '\'') {
            *name = at;
            at = unquote(at);
        } else if (!isdigit((unsigned char)*at) ||
                   (numbers[count++] = (double)strtoull(at, &at, 10)) > 0x1p52) {
            return false;
        }
        if (!at || *at != ',')
            return at && *at == ')';
    }
    return false;
}

/* A page names threads as collapsed stacks do. */
static uint32_t add_frame(struct page *page, const char *name, int type)
{
    static const enum frame_type types[PAGE_TYPES] = {
        [INTERPRETED] = FRAME_INTERPRETED,
        [JIT] = FRAME_C2,
        [INLINED] = FRAME_INLINED,
        [NATIVE] = FRAME_NATIVE,
        [CPP] = FRAME_NATIVE,
        [KERNEL] = FRAME_KERNEL,
        [C1] = FRAME_C1,
    };
    return frame_table_add(&page->recording->frames, types[type] == FRAME_NATIVE
                                                         ? collapsed_frame(name, strlen(name))
                                                         : code_frame(name, strlen(name), types[type]));
}

/* `counts` are of inlined, C1 and interpreted samples. Without them, the type holds for the whole box. */
static const char *add_box(struct page *page, struct flame_box box, const char *name, int type,
                           const double *counts)
{
    double rest = box.width - counts[0] - counts[1] - counts[2];
    if (type >= PAGE_TYPES || rest < 0 || box.left + box.width > 0x1p52 ||
        (!page->boxes.count && (box.level || box.left)))
        return damaged;
    if (page->boxes.count > LIMIT_NODES || page->recording->frames.keys.bytes > LIMIT_NAME_BYTES)
        return "there are more frames than jflame reads; record for less time";

    const int types[BOX_TYPES] = {INTERPRETED, C1, rest == box.width ? type : JIT, INLINED};
    const double widths[BOX_TYPES] = {counts[2], counts[1], rest, counts[0]};
    for (int i = 0; i < BOX_TYPES; i++) {
        box.types[i].count = widths[i];
        box.types[i].frame = widths[i] ? add_frame(page, name, types[i]) : 0;
    }
    if (box.width || !page->boxes.count)
        ARRAY_PUSH(page->boxes, box);
    page->part = IN_BOXES;
    return NULL;
}

static const char *read_box(struct page *page, char *line)
{
    static const int types_before_2_7[COLORS_BEFORE_2_7] = {JIT, INLINED, KERNEL, CPP, NATIVE};
    double numbers[MOST_ARGUMENTS] = {0};
    const char *name = NULL;
    if (!read_arguments(line + 2, numbers, &name))
        return damaged;
    if (name) {
        int type = numbers[3] < PAGE_TYPES ? (int)numbers[3] : PAGE_TYPES;
        if (page->colors == COLORS_BEFORE_2_7 && type < COLORS_BEFORE_2_7)
            type = types_before_2_7[type];
        return add_box(page, (struct flame_box){numbers[0], numbers[1], numbers[2]}, name, type, numbers + 4);
    }
    struct flame_box last = page->boxes.count ? ARRAY_LAST(page->boxes) : (struct flame_box){0};
    const double *sizes = numbers + (*line == 'f' ? 3 : 1);
    struct flame_box box = {*line == 'f' ? numbers[1] : last.level + (*line == 'u'),
                            last.left + (*line == 'f'   ? numbers[2]
                                         : *line == 'n' ? last.width
                                                        : 0),
                            *sizes ? *sizes : last.width};
    uint64_t key = (uint64_t)numbers[0];
    return key >> 3 < page->pool.count
               ? add_box(page, box, page->pool.items[key >> 3], (int)(key & 7), sizes + 1)
               : damaged;
}

/* With the `total` option a title ends in its unit, and the newest pages state it in the script too. */
static void read_title(struct page *page, const char *line)
{
    static const struct {
        const char *title;
        measure_id measure;
    } titles[] = {
        {"<h1>CPU profile", MEASURE_CPU},
        {"<h1>Wall clock profile", MEASURE_WALL},
        {"<h1>Allocation profile", MEASURE_OTHER},
        {"<h1>Lock profile", MEASURE_OTHER},
        {"<h1>Malloc", MEASURE_OTHER},
        {"<h1>Native lock profile", MEASURE_OTHER},
        {"<h1>Java method profile", MEASURE_OTHER},
    };
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (text_starts_with(line, titles[i].title))
            page->header.measure = titles[i].measure;
    if (strstr(line, "(ns)<") || strstr(line, "'ns'") || strstr(line, "'nanoseconds'"))
        page->header.unit = UNIT_NS;
    if (strstr(line, "(bytes)<") || strstr(line, "'bytes'"))
        page->header.unit = UNIT_BYTES;
}

static const char *read_viewer_line(struct page *page, const char *line)
{
    page->colors += text_starts_with(line, "[0x");
    if (text_starts_with(line, "<h1>") || text_starts_with(line, "const units = "))
        read_title(page, line);
    if (strcmp(line, "const cpool = [") == 0)
        page->part = IN_POOL;

    return strcmp(line, "let reverse = true;") == 0 || strcmp(line, "var reverse = true;") == 0 ? reversed
                                                                                                : NULL;
}

static const char *read_line(void *context, char *line)
{
    struct page *page = context;
    if (page->part == IN_POOL && *line == ']')
        page->part = IN_VIEWER;
    if (page->part == IN_POOL)
        return read_pooled_name(page, line);
    if (page->part == ENDED)
        return NULL;
    if (strchr("fun", *line) && line[1] == '(' && (page->part == IN_BOXES || isdigit((unsigned char)line[2])))
        return read_box(page, line);
    if (text_starts_with(line, "d=") && page->pool.count)
        return "this page is a difference of two profiles; give jflame the two profiles";
    if (page->part == IN_VIEWER)
        return read_viewer_line(page, line);
    page->part = ENDED;
    return text_starts_with(line, "search(") || text_starts_with(line, "render(") ? NULL : damaged;
}

static int add_run(struct page *page, struct error *err)
{
    struct recording *recording = page->recording;
    if (page->part != ENDED)
        return error_set(
            err, "%s: the page ends before its data does; the copy was probably cut short, so copy it again",
            recording->path);
    if (page->boxes.count == 1)
        return error_set(err, "%s: there are no samples in it; record for longer, or at a shorter interval",
                         recording->path);
    struct run_builder run;
    run_builder_init(&run, recording);
    int status = flame_boxes_unfold(&page->boxes, &run, err);
    if (status == 0)
        status = refuse_reversed(&run, err);
    if (status == 0)
        status = run_builder_finish(&run, page->header, err);
    run_builder_free(&run);
    return status;
}

static int read_page(struct source *source, const struct read_options *options, struct recording *recording,
                     struct error *err)
{
    struct page page = {recording, RUN_HEADER_UNSTATED};
    int status = lines_read(source, recording->path, read_line, &page, err);
    if (status == 0)
        status = add_run(&page, err);
    string_list_free(&page.pool);
    free(page.boxes.items);

    return status;
}

const struct reader flame_page_reader = {
    .signature = "\\A\\s*<(?s:.*?)^[ \\t]*(?:const cpool = \\[[ \\t]*$|f\\(0,0,\\d+,\\d,'all')",
    .read = read_page,
};
