#include "render/report/entry_page.h"

#include "render/markup.h"
#include "render/page/html.h"
#include "render/report/report_data.h"

/* The line is set into pages that know nothing of reports, so it brings its own style. */
#define LINKS_START "<nav class=\"entry-links\""
#define LINKS_STYLE "display:flex;flex-wrap:wrap;gap:0 18px;margin-top:-6px;line-height:24px"

/* Addresses hold nothing that needs escaping: see report_page_name. */
static void add_link(struct text *html, const char *relation, const char *address, const char *format,
                     const char *label)
{
    char *words = text_format(format, label);
    text_printf(html, "<a rel=\"%s\" href=\"%s\" style=\"color:var(--shrank)\">", relation, address);
    markup_add(html, words);
    text_put(html, "</a> ");
    free(words);
}

char *entry_links(const struct history *history, const struct step *step)
{
    struct text html = {0};
    const struct history_entry *entry = &history->entries.items[step->after.first];
    text_put(&html, LINKS_START " aria-label=\"Report\" style=\"" LINKS_STYLE "\">");
    add_link(&html, "index", REPORT_INDEX, "%s", "All entries");
    if (step->kind == STEP_ENTRY && entry > history->entries.items)
        add_link(&html, "prev", entry[-1].page, "← %s", entry[-1].side.label);
    if (step->kind == STEP_ENTRY && entry < &ARRAY_LAST(history->entries))
        add_link(&html, "next", entry[1].page, "%s →", entry[1].side.label);
    text_put(&html, "</nav>\n");
    return html.data;
}

void entry_page_write(FILE *out, const char *html, const char *links)
{
    const char *header = strstr(html, "\n<header"), *line_end = header ? strchr(header + 1, '\n') : NULL;
    const char *rest = line_end ? line_end + 1 : html;
    fwrite(html, 1, (size_t)(rest - html), out);
    fputs(links, out);
    line_end = text_starts_with(rest, LINKS_START) ? strchr(rest, '\n') : NULL;
    fputs(line_end ? line_end + 1 : rest, out);
}

void entry_page_write_damaged(FILE *out, const struct history *history, size_t index, int theme)
{
    const struct history_entry *entry = &history->entries.items[index];
    char *title = text_format("Unreadable: %s", entry->side.label),
         *links = entry_links(history, &(struct step){STEP_ENTRY, .after = span_of_one(index)});
    html_begin(out, &(struct html_head){title, theme});
    fprintf(out, "<header style=\"padding-top:14px\">\n%s", links);
    html_write_text(out, "h1", "grew", title);
    html_write_text(out, "p", NULL, entry->error);
    fputs("</header>\n", out);
    html_end(out);
    free(title);
    free(links);
}
