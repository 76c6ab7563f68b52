#include "cli/report_pages.h"

#include "render/report/entry_page.h"
#include "render/text/json_pack.h"

/* A picture costs several pages' time, so only a change and the latest entry get one. */
struct step_files step_files_of(const struct history *history, const struct step *step)
{
    if (step->kind == STEP_CHECK || (step->kind == STEP_DRIFT && !step_changed(step)))
        return (struct step_files){0};
    const char *own = history->entries.items[step->after.end - 1].page;
    char *page =
        step->kind == STEP_ENTRY ? memory_copy_string(own) : text_format("drift-%s", strchr(own, '-') + 1);
    char *picture = step_changed(step) || step->after.end == history->entries.count
                        ? text_format("%.*s.png", (int)(strrchr(page, '.') - page), page)
                        : NULL;
    return (struct step_files){page, entry_links(history, step), picture};
}

void step_files_free(struct step_files *files)
{
    free(files->page);
    free(files->links);
    free(files->picture);
}

static void note_files(json_t *record, const struct step_files *files)
{
    json_object_update_new(record, JSON_PACK("{ss? ss? ss?}", "page", files->page, "links", files->links,
                                             "picture", files->picture));
}

static bool has_noted(const json_t *record, const char *key, const char *text)
{
    const char *noted = json_string_value(json_object_get(record, key));
    return noted && strcmp(noted, text) == 0;
}

static bool is_there(const struct report_folder *folder, const json_t *record, const char *key,
                     const char *name)
{
    return !name || (has_noted(record, key, name) && report_folder_holds(folder, name));
}

static int write_page(const struct step_files *files, const char *html, struct report_folder *folder,
                      struct error *err)
{
    FILE *out = report_folder_open(folder, files->page, err);
    if (out)
        entry_page_write(out, html, files->links);
    return out ? report_folder_close(folder, out, 0, err) : -1;
}

/* The night before a new one only gains a link. */
int step_files_keep(const struct step_files *files, json_t *record, struct report_folder *folder,
                    struct error *err)
{
    if (!is_there(folder, record, "page", files->page) ||
        !is_there(folder, record, "picture", files->picture))
        return 0;
    int status = 0;
    if (files->page && !has_noted(record, "links", files->links)) {
        char *html = report_file_text(folder->path, files->page);
        if (!html)
            return 0;
        status = write_page(files, html, folder, err);
        free(html);
    } else if (files->page) {
        report_folder_keep(folder, files->page);
    }
    if (files->picture)
        report_folder_keep(folder, files->picture);
    note_files(record, files);
    return status < 0 ? -1 : 1;
}

int step_files_write(const struct step_files *files, const char *html, const struct text *png, json_t *record,
                     struct report_folder *folder, struct error *err)
{
    note_files(record, files);
    if (files->page && write_page(files, html, folder, err) < 0)
        return -1;
    if (!files->picture)
        return 0;
    FILE *out = report_folder_open(folder, files->picture, err);
    if (out)
        fwrite(png->data, 1, png->length, out);
    return out ? report_folder_close(folder, out, 0, err) : -1;
}
