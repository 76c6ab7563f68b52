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

/* The names hold nothing that needs escaping: see report_page_name. */
static void write_link(FILE *out, const char *address, const char *text)
{
    fprintf(out, "<a href=\"%s\">", address);
    markup_escape(out, text);
    fputs("</a>", out);
}

static void write_picture_link(FILE *out, const struct step *step)
{
    if (step_text(step, "picture")) {
        fputc(' ', out);
        write_link(out, step_text(step, "picture"), "picture");
    }
}

static void write_header(FILE *out, const struct history *history, const char *headline,
                         const struct result *latest)
{
    enum { MOST_OPEN_FINDINGS = 5 };
    const struct history_entry *entry = &ARRAY_LAST(history->entries);
    char *own = entry_headline(entry);
    bool is_own = text_starts_with(headline, own);
    fputs("<header>\n", out);
    html_write_verdict(out, "h1", is_own ? own : headline, history_tone(history));
    fputs("<p class=\"subtitle\">Latest: ", out);
    write_link(out, entry->page, entry->side.label);
    fputs(is_own ? "" : ". ", out);
    markup_escape(out, is_own ? "" : own);
    write_picture_link(out, &entry->step);
    fputs("</p>\n", out);
    if (latest) {
        html_write_notes(out, latest, true);
        html_write_findings(out, latest, MOST_OPEN_FINDINGS);
    }
    fputs("</header>\n", out);
    free(own);
}

/* It frees the line. */
static void write_item(FILE *out, char *line, const struct step *step)
{
    fputs("<li>", out);
    markup_escape(out, line);
    fputc(' ', out);
    write_link(out, step_text(step, "page"), "page");
    write_picture_link(out, step);
    fputs("</li>\n", out);
    free(line);
}

static void write_regressions(FILE *out, const struct history *history, bool open)
{
    bool any = false;
    for (size_t i = history->regressions.count; i-- > 0;) {
        const struct regression *regression = &history->regressions.items[i];
        if ((regression->standing == REGRESSION_OPEN) != open)
            continue;
        if (!any)
            fprintf(out, "<h2>%s regressions</h2>\n<ul class=\"steps\">\n", open ? "Open" : "Past");
        any = true;
        write_item(out, regression_headline(history, regression), regression->step);
    }
    fputs(any ? "</ul>\n" : "", out);
}

static void write_drifts(FILE *out, const struct history *history)
{
    fputs(history->drifts.count ? "<h2>Slow drifts</h2>\n<ul class=\"steps\">\n" : "", out);
    ARRAY_EACH (drift, history->drifts)
        write_item(out, drift_headline(history, drift), drift);
    fputs(history->drifts.count ? "</ul>\n" : "", out);
}

/* A layout has one width and one theme, so the style sheet picks one of four. */
static void write_charts(FILE *out, const struct history *history, struct fonts *fonts)
{
    enum { PHONE_WIDTH = 366, PHONE_ENTRIES = 21, MOST_METHODS = 12 }; /* report.json has every method */
    char *description = history_description(history);
    fputs("<h2>Trend</h2>\n", out);
    html_write_text(out, "p", "subtitle", description);
    free(description);
    if (history->entries.count > PHONE_ENTRIES)
        fprintf(out, "<p class=\"subtitle narrow\">The charts show the latest %d.</p>\n", PHONE_ENTRIES);
    for (int narrow = 0; narrow < 2; narrow++) {
        fprintf(out, "<div class=\"charts %s\">", narrow ? "narrow" : "wide");
        for (const struct theme *theme = themes; theme < themes + THEME_COUNT; theme++) {
            struct trend_options options = {theme, narrow ? PHONE_WIDTH : PICTURE_WIDTH, false,
                                            narrow ? PHONE_ENTRIES : SIZE_MAX, MOST_METHODS};
            struct picture picture = trend_lay_out(history, &options, fonts);
            fprintf(out, "<div style=\"display: var(--if-%s)\">", theme->name);
            svg_write(out, &picture, fonts, history->catalog->cores);
            fputs("</div>", out);
            picture_free(&picture);
        }
        fputs("</div>\n", out);
    }
}

static void write_row(FILE *out, const struct table *table, size_t row, const struct history_entry *entry)
{
    fprintf(out, "<tr class=\"%s\">", entry ? history_verdict_key(entry) : "heading");
    for (int column = 0; column < table->columns; column++) {
        fputs(entry ? "<td>" : "<th>", out);
        if (entry && !column)
            write_link(out, entry->page, entry->side.label);
        else
            markup_escape(out, table_cell(table, row, column));
        if (entry && column + 1 == table->columns)
            write_picture_link(out, &entry->step);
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
    write_header(out, history, title, latest);
    write_regressions(out, history, true);
    write_regressions(out, history, false);
    write_charts(out, history, fonts);
    write_drifts(out, history);
    write_entries(out, history);
    html_end(out);
    free(title);
}
