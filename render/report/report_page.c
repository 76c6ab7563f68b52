#include "render/report/report_page.h"

#include "diff/history/headlines.h"
#include "render/markup.h"
#include "render/picture/picture.h"
#include "render/picture/svg.h"
#include "render/report/report_table.h"
#include "render/report/trend.h"

static const unsigned char report_style[] = {
#include "render/page/viewer/report.css.inc"
};

/* The names hold nothing that needs escaping: see report_folder_name. */
static void write_links(FILE *out, const struct step *step)
{
    if (step->page)
        fprintf(out, " <span class=\"links\"><a href=\"%s\">page</a> <a href=\"%s\">picture</a></span>",
                step->page, step->picture);
}

static void write_latest(FILE *out, const struct history *history, const struct result *latest)
{
    enum { MOST_OPEN_FINDINGS = 5 };
    const struct history_entry *entry = &ARRAY_LAST(history->entries);
    char *description = history_description(history);
    fputs("<header>\n", out);
    if (latest && latest->is_diff)
        html_write_headline(out, "h1", latest);
    else
        html_write_text(out, "h1", latest ? NULL : "grew",
                        latest ? entry->step.headline
                               : "The latest entry is damaged, empty or of another kind");
    fputs("<p class=\"subtitle\">Latest: ", out);
    html_write_text(out, "b", NULL, entry->side.label);
    write_links(out, &entry->step);
    fputs("</p>\n", out);
    if (latest) {
        html_write_notes(out, latest, true);
        html_write_findings(out, latest, MOST_OPEN_FINDINGS);
    } else {
        html_write_text(out, "p", NULL, entry->error);
    }
    fputs("</header>\n<h2>Trend</h2>\n", out);
    html_write_text(out, "p", "subtitle", description);
    free(description);
}

static void write_charts(FILE *out, const struct history *history, struct fonts *fonts)
{
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        struct picture picture = trend_lay_out(history, &themes[theme], PICTURE_WIDTH, false, fonts);
        fprintf(out, "<div class=\"charts\"><div style=\"display: var(--if-%s)\">", themes[theme].name);
        svg_write(out, &picture, fonts, NULL);
        fputs("</div></div>\n", out);
        picture_free(&picture);
    }
}

static void write_drifts(FILE *out, const struct history *history)
{
    fputs(history->drifts.count ? "<h2>Slow drifts</h2>\n" : "", out);
    ARRAY_EACH (drift, history->drifts) {
        char *line = drift_headline(history, drift);
        fputs("<p>", out);
        markup_escape(out, line);
        write_links(out, drift);
        fputs("</p>\n", out);
        free(line);
    }
}

static void write_row(FILE *out, const struct table *table, size_t row, const struct history_entry *entry)
{
    fprintf(out, "<tr class=\"%s\">", entry ? history_verdict_key(entry) : "heading");
    for (int column = 0; column < table->columns; column++) {
        fputs(entry ? "<td>" : "<th>", out);
        markup_escape(out, table_cell(table, row, column));
        if (entry && column + 1 == table->columns)
            write_links(out, &entry->step);
        fputs(entry ? "</td>" : "</th>", out);
    }
    fputs("</tr>\n", out);
}

static void write_entries(FILE *out, const struct history *history)
{
    struct table table = report_table(history, history->entries.count);
    fputs("<h2>Entries, latest first</h2>\n<div class=\"entries\"><table>\n", out);
    write_row(out, &table, 0, NULL);
    for (size_t i = history->entries.count; i-- > 0;)
        write_row(out, &table, i + 1, &history->entries.items[i]);
    fputs("</table></div>\n", out);
    string_list_free(&table.cells);
}

void report_write_page(FILE *out, const struct history *history, const struct result *latest, int theme,
                       struct fonts *fonts)
{
    char *title = history_headline(history);
    html_begin(out, &(struct html_head){title, theme, (const char *)report_style, NULL});
    write_latest(out, history, latest);
    write_charts(out, history, fonts);
    write_drifts(out, history);
    write_entries(out, history);
    html_end(out);
    free(title);
}
