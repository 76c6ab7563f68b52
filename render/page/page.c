#include "render/page/page.h"

#include "diff/words/sides.h"
#include "render/page/page_bars.h"
#include "render/page/page_blocks.h"
#include "render/page/page_manifest.h"
#include "render/page/page_timeline.h"
#include "render/page/page_tree.h"
#include "render/picture/picture.h"
#include "render/picture/svg.h"

static const unsigned char viewer_style[] = {
#include "render/page/viewer/viewer.css.inc"
};

static const unsigned char viewer_script[] = {
#include "render/page/viewer/viewer.js.inc"
};

static const unsigned char viewer_script_hash[] = {
#include "render/page/viewer/viewer.js.sha256.inc"
};

static void write_still(FILE *out, const struct page *page, const struct scene *scene)
{
    struct picture picture = picture_lay_out_part(scene, page->fonts, PART_GRAPH);
    if (picture.shapes.count) {
        fputs("<div class=\"still\">", out);
        svg_write(out, &picture, page->fonts, page->result->tree->catalog->cores);
        fputs("</div>\n", out);
    }
    picture_free(&picture);
}

static void write_answer(FILE *out, const struct page *page, const struct scene *scene)
{
    const struct result *result = page->result;
    const struct picture_options *options = page->options;
    fputs("<header>\n", out);
    if (options->title)
        html_write_text(out, "h1", NULL, options->title);
    html_write_headline(out, options->title ? "p" : "h1", result);
    if (options->subtitle)
        html_write_text(out, "p", "subtitle", options->subtitle);
    struct text sides = {0};
    word_sides(&sides, result, "  ·  ");
    html_write_text(out, "p", "subtitle", sides.data);
    free(sides.data);
    html_write_notes(out, result, true);
    fputs("<div class=\"evidence\">\n", out);
    page_bars_write(out, *scene, page->fonts);
    fputs("<div class=\"conclusions\">\n", out);
    html_write_findings(out, result, PICTURED_FINDINGS);
    html_write_notes(out, result, false);
    fputs("</div>\n</div>\n</header>\n", out);
}

struct page_data {
    FILE *out;
    const struct page *page;
    struct page_tree tree;
    struct courses courses; /* zeroed if no run has times */
};

static byte_list take_stream(void *context, size_t stream)
{
    return ((struct page_data *)context)->tree.streams[stream];
}

static void write_tree(void *context)
{
    struct page_data *data = context;
    const struct tree *tree = data->page->result->tree;
    data->tree =
        page_tree_encode(tree, data->page->options->highlight, data->page->focus, tree->catalog->cores);
    page_blocks_write(data->out, (struct page_blocks){stream_keys, STREAM_COUNT, take_stream, data},
                      tree->catalog->cores);
}

static void trace_courses(void *context)
{
    struct page_data *data = context;
    if (tree_has_course(data->page->result->tree))
        data->courses = courses_make(data->page->result->tree);
}

/* These need both the tree's numbers and the courses. The slowest is first. */
enum { BLOCK_MOMENTS, BLOCK_STEPS, BLOCK_MANIFEST, LATE_BLOCKS };
static const char *const late_keys[LATE_BLOCKS] = {"moments", "steps", "manifest"};

static byte_list fill_late_block(void *context, size_t block)
{
    const struct page_data *data = context;
    const uint32_t *numbers = data->tree.numbers;
    if (block == BLOCK_MOMENTS)
        return page_timeline_moments(&data->courses);
    if (block == BLOCK_STEPS)
        return page_timeline_steps(&data->courses.steps, numbers);
    char *manifest = page_manifest(data->page, numbers,
                                   page_timeline_describe(&data->courses, data->page->result, numbers));
    return (byte_list){(uint8_t *)manifest, strlen(manifest)};
}

static void write_data(FILE *out, const struct page *page)
{
    struct cores *cores = page->result->tree->catalog->cores;
    struct page_data data = {out, page};
    pipeline_both(write_tree, trace_courses, &data, cores);
    page_blocks_write(out, (struct page_blocks){late_keys, LATE_BLOCKS, fill_late_block, &data}, cores);
    courses_free(&data.courses);
    free(data.tree.numbers);
}

void page_write(FILE *out, const struct page *page)
{
    /* The still graph keeps to boxes that can hold a label, or it could outweigh all the rest of the page. */
    const double least_still_width = 18;
    struct picture_options still = *page->options;
    still.full = false;
    still.least_width = least_still_width;
    struct scene scene;
    scene_init(&scene, page->result, page->view, &still);

    html_begin(out, &(struct html_head){still.title ? still.title : page->result->headline, page->theme,
                                        (const char *)viewer_style, (const char *)viewer_script_hash});
    fputs("<main>\n", out);
    write_answer(out, page, &scene);
    write_still(out, page, &scene);
    fputs("</main>\n", out);
    html_write_tables(out, page->result);
    scene_free(&scene);
    if (result_has(page->result, page->result->measure)) {
        write_data(out, page);
        fprintf(out, "<script type=\"module\">%s</script>\n", viewer_script);
    }
    html_end(out);
}
