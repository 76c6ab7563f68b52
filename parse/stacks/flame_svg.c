/*
 * The SVG of flamegraph.pl and inferno. A box's tooltip has its name and its exact count, and its place tells
 * its caller. Boxes that were too narrow to be drawn count as their caller's own.
 */
#include <ctype.h>
#include <math.h>

#include "parse/formats.h"
#include "parse/run_set.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/reversed.h"
#include "parse/xml.h"
#include "tree/limits.h"

struct box {
    double y, left, width, count;
    double called; /* the sum of its callees' counts */
    struct box *caller;
    uint32_t frame, stack;
};

struct drawing {
    XML_Parser parser;
    struct run_set set;
    ARRAY(struct box) boxes;
    struct text tooltip, unit;
    struct box root;
    bool in_title, has_root;
    const char *fault;
};

static const char damaged[] = "the flame graph is damaged or cut short here; copy the file again, unedited";

static void stop(struct drawing *drawing, const char *fault)
{
    drawing->fault = fault;
    XML_StopParser(drawing->parser, XML_FALSE);
}

/* Cut "name (1,234 samples, 5.67%)" down to the name. Returns the count, or -1 if the text is not of a box.
 */
static double split_tooltip(struct drawing *drawing)
{
    char *at = strrchr(drawing->tooltip.data, '(');
    if (!at || at == drawing->tooltip.data || !isdigit((unsigned char)at[1]) || !text_ends_with(at, "%)"))
        return -1;
    if (strchr(at, ';'))
        stop(drawing, "this flame graph is a difference of two profiles; give jflame the two profiles");
    drawing->tooltip.length = (size_t)(at - 1 - drawing->tooltip.data);
    double count = 0;
    for (at++; isdigit((unsigned char)*at) || *at == ','; at++)
        count = *at == ',' ? count : 10 * count + (*at - '0');
    count += *at == '.' ? strtod(at, &at) : 0;
    at += *at == ' ';
    text_truncate(&drawing->unit, 0);
    text_add(&drawing->unit, at, strcspn(at, ","));
    text_truncate(&drawing->tooltip, drawing->tooltip.length);
    return count;
}

/* inferno also gives each box's exact place, in samples. */
static double coordinate(const char **attributes, const char *exact, const char *drawn)
{
    const char *value = xml_attribute(attributes, exact);
    double number = strtod(*value ? value : xml_attribute(attributes, drawn), NULL);
    return isfinite(number) ? number : 0;
}

static void add_box(struct drawing *drawing, const char **attributes)
{
    struct frame_table *frames = &drawing->set.recording->frames;
    struct box box = {coordinate(attributes, "y", "y"), coordinate(attributes, "fg:x", "x"),
                      coordinate(attributes, "fg:w", "width"), split_tooltip(drawing)};
    const char *name = drawing->tooltip.data;
    if (box.count >= 0 && (strcmp(name, "all") == 0 || strcmp(name, "all samples") == 0) &&
        box.count > drawing->root.count) {
        drawing->root = box;
        drawing->has_root = true;
    }
    if (box.count >= 0) {
        box.frame = frame_table_add(frames, collapsed_frame(name, drawing->tooltip.length));
        ARRAY_PUSH(drawing->boxes, box);
    }
    if (drawing->boxes.count > LIMIT_NODES || frames->keys.bytes > LIMIT_NAME_BYTES)
        stop(drawing, "there are more frames than jflame reads; record for less time");
    text_truncate(&drawing->tooltip, 0);
}

static void open_element(void *context, const char *name, const char **attributes)
{
    struct drawing *drawing = context;
    /* Before 2013 the tooltip was only in a script: s('name (1 samples, 2%)'). */
    const char *script = xml_attribute(attributes, "onmouseover");
    bool is_scripted =
        text_starts_with(script, "s('") && strlen(script) > strlen("s('')") && strcmp(name, "text") != 0;
    drawing->in_title = strcmp(name, "title") == 0;
    if (drawing->in_title || is_scripted)
        text_truncate(&drawing->tooltip, 0);
    if (is_scripted)
        text_add(&drawing->tooltip, script + strlen("s('"), strlen(script) - strlen("s('')"));
    if (strcmp(name, "rect") == 0 && drawing->tooltip.length)
        add_box(drawing, attributes);
}

static void close_element(void *context, const char *name)
{
    ((struct drawing *)context)->in_title = false;
}

static void add_text(void *context, const char *text, int length)
{
    struct drawing *drawing = context;
    if (drawing->in_title && drawing->tooltip.length < LIMIT_LINE_BYTES)
        text_add(&drawing->tooltip, text, (size_t)length);
}

static int parse(struct drawing *drawing, struct source *source, struct error *err)
{
    char bytes[READER_HEAD_SIZE];
    ssize_t count = 0;
    bool parsed = true;
    while (parsed && (count = source_read(source, bytes, sizeof bytes, err)) > 0)
        parsed = xml_feed(drawing->parser, bytes, (size_t)count);
    if (count < 0)
        return -1;
    if (parsed && XML_Parse(drawing->parser, NULL, 0, XML_TRUE) == XML_STATUS_OK && drawing->has_root)
        return 0;
    return error_set(err, "%s:%lu: %s", drawing->set.recording->path,
                     XML_GetCurrentLineNumber(drawing->parser), drawing->fault ? drawing->fault : damaged);
}

static int compare_boxes(const void *left, const void *right)
{
    const struct box *a = left, *b = right;
    return a->y != b->y         ? memory_compare_doubles(&a->y, &b->y)
           : a->left != b->left ? memory_compare_doubles(&a->left, &b->left)
                                : memory_compare_doubles(&a->width, &b->width);
}

/* Row by row from the root, which is at the top of an icicle graph. Edges are rounded, so middles are
 * compared. */
static int find_callers(struct drawing *drawing, struct error *err)
{
    ARRAY_EACH (box, drawing->boxes)
        box->y = fabs(box->y - drawing->root.y);
    ARRAY_SORT(drawing->boxes, compare_boxes);
    struct box *row = drawing->boxes.items, *caller = row, *end = row + drawing->boxes.count;
    for (struct box *box = row + 1; box < end; box++) {
        if (box->y != row->y) {
            caller = row;
            row = box;
        }
        double middle = box->left + box->width / 2;
        while (caller + 1 < row && (caller[1].left < middle || caller->left + caller->width < middle))
            caller++;
        if (caller == row)
            return error_set(
                err, "%s: its boxes do not stand on one root; give jflame the profile that it was drawn from",
                drawing->set.recording->path);
        box->caller = caller;
        caller->called += box->count;
    }
    return 0;
}

/* Counts that were rounded can add up to more than their caller's, and then shrink to fit. */
static int add_stacks(struct drawing *drawing, struct error *err)
{
    const char *unit = drawing->unit.data;
    struct measured_run *run = run_set_choose(&drawing->set, "", strcmp(unit, "samples") == 0 ? "" : unit);
    ARRAY_EACH (box, drawing->boxes) {
        const struct box *caller = box->caller;
        if (caller && caller->called > caller->count)
            box->count *= caller->count / caller->called;
        box->stack = caller ? run_builder_call(&run->builder, caller->stack, box->frame) : EMPTY_STACK;
        run_set_add(run, box->stack, fmax(box->count - box->called, 0));
    }
    return refuse_reversed(&run->builder, err);
}

static int read_svg(struct source *source, const struct read_options *options, struct recording *recording,
                    struct error *err)
{
    struct drawing drawing = {memory_require(XML_ParserCreate(NULL))};
    recording->lineage = LINEAGE_OUTPUT;
    run_set_init(&drawing.set, options, recording);
    XML_SetUserData(drawing.parser, &drawing);
    XML_SetElementHandler(drawing.parser, open_element, close_element);
    XML_SetCharacterDataHandler(drawing.parser, add_text);
    int status = parse(&drawing, source, err);
    if (status == 0)
        status = find_callers(&drawing, err);
    if (status == 0)
        status = add_stacks(&drawing, err);
    XML_ParserFree(drawing.parser);
    free(drawing.boxes.items);
    free(drawing.tooltip.data);
    free(drawing.unit.data);
    return run_set_finish(&drawing.set, status, err);
}

/* A differential graph's tooltips have a second figure, and it is no profile. */
const struct reader flame_svg_reader = {
    .signature = "\\A\\s*<(?:\\?xml|!DOCTYPE svg|svg)(?s:.*?)(?:onload=\"init\\(evt\\)\"|Flame graph stack "
                 "visualization)(*COMMIT)(?s:.*?) \\([\\d,.]+ [^,()<]+, [\\d.]+%(*COMMIT)\\)",
    .read = read_svg,
};
