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
    struct page_timeline timeline;
};

static void write_tree(void *context)
{
    struct page_data *data = context;
    const struct tree *tree = data->page->result->tree;
    data->tree =
        page_tree_encode(tree, data->page->options->highlight, data->page->focus, tree->catalog->cores);
    struct page_block blocks[STREAM_COUNT];
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++)
        blocks[stream] = (struct page_block){stream_keys[stream], data->tree.streams[stream].items,
                                             data->tree.streams[stream].count};
    page_blocks_write(data->out, blocks, COUNT_OF(blocks), tree->catalog->cores);
}

static void make_timeline(void *context)
{
    struct page_data *data = context;
    data->timeline = page_timeline_make(data->page->result);
}

static void write_data(FILE *out, const struct page *page)
{
    struct cores *cores = page->result->tree->catalog->cores;
    struct page_data data = {out, page};
    pipeline_both(write_tree, make_timeline, &data, cores);
    byte_list timeline = {0};
    char *manifest =
        page_manifest(page, data.tree.numbers,
                      page_timeline_encode(data.timeline, page->result, data.tree.numbers, &timeline));
    struct page_block blocks[] = {{"manifest", manifest, strlen(manifest)},
                                  {"timeline", timeline.items, timeline.count}};
    page_blocks_write(out, blocks, COUNT_OF(blocks), cores);
    free(manifest);
    free(timeline.items);
    page_tree_free(&data.tree);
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
