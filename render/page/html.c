#include "render/page/html.h"

#include "render/markup.h"
#include "render/picture/theme.h"

static const unsigned char document_style[] = {
#include "render/page/viewer/document.css.inc"
};

static void write_theme(FILE *out, const char *selector, int index)
{
    const struct theme *theme = &themes[index];
    fprintf(out,
            "%s { color-scheme: %s; --background: #%06x; --ink: #%06x; --muted: #%06x; --rule: #%06x; "
            "--neutral: #%06x; --grew: #%06x; --shrank: #%06x; --if-light: %s; --if-dark: %s; }\n",
            selector, theme->name, theme->background, theme->ink, theme->muted, theme->rule, theme->neutral,
            theme->grew.ink, theme->shrank.ink, index == THEME_LIGHT ? "block" : "none",
            index == THEME_DARK ? "block" : "none");
}

void html_begin(FILE *out, const struct html_head *head)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\"", out);
    if (head->theme != THEME_OF_SYSTEM)
        fprintf(out, " data-theme=\"%s\"", themes[head->theme].name);
    fputs(">\n<head>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
          "style-src 'unsafe-inline'; require-trusted-types-for 'script'",
          out);
    if (head->script_hash)
        fprintf(out, "; script-src 'sha256-%s'", head->script_hash);
    fputs("\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta name=\"generator\" content=\"jflame " JFLAME_VERSION "\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n",
          out);
    html_write_text(out, "title", NULL, head->title);
    fputs("\n<style>\n", out);
    write_theme(out, ":root", THEME_LIGHT);
    write_theme(out, ":root[data-theme=dark]", THEME_DARK);
    fputs("@media (prefers-color-scheme: dark) {\n", out);
    write_theme(out, ":root:not([data-theme=light])", THEME_DARK);
    fprintf(out, "}\n%s%s</style>\n</head>\n<body>\n", document_style, head->style ? head->style : "");
}

void html_end(FILE *out)
{
    fputs("</body>\n</html>\n", out);
}

void html_write_text(FILE *out, const char *tag, const char *class, const char *text)
{
    fprintf(out, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    markup_escape(out, text);
    fprintf(out, "</%s>", tag);
}

void html_write_verdict(FILE *out, const char *tag, const char *headline, enum verdict verdict)
{
    const char *colon = strstr(headline, ": "), *rest = headline;
    fprintf(out, "<%s class=\"headline\">", tag);
    if (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER) {
        rest = colon ? colon + 1 : strchr(headline, '\0');
        char *opening = text_format("%.*s", (int)(rest - headline), headline);
        html_write_text(out, "span", verdict == VERDICT_SLOWER ? "grew" : "shrank", opening);
        free(opening);
    }
    markup_escape(out, rest);
    fprintf(out, "</%s>\n", tag);
}

/* The spaces keep the parts apart where styles are blocked. */
static void write_finding(FILE *out, const struct result *result, const struct finding *finding)
{
    fputs("<li><div>", out);
    html_write_text(out, "b", finding->explained > 0 ? "change grew" : "change shrank", finding->change);
    fputc(' ', out);
    html_write_text(out, "b", "name", finding->label);
    fputs(" <span class=\"figures\">", out);
    if (finding->measure != result->measure)
        fprintf(out, "%s, ", result_noun(result, finding->measure));
    markup_escape(out, finding->figures);
    fputs("</span></div><div>", out);
    html_write_text(out, "span", "detail", finding->detail);
    fputc(' ', out);
    html_write_text(out, "span", "interval", finding->interval);
    fputs("</div></li>\n", out);
}

static void write_finding_range(FILE *out, const struct result *result, size_t first, size_t end)
{
    fprintf(out, "<ol start=\"%zu\">\n", first + 1);
    for (size_t i = first; i < end; i++)
        write_finding(out, result, &result->findings.items[i]);
    fputs("</ol>\n", out);
}

void html_write_findings(FILE *out, const struct result *result, size_t most_open)
{
    size_t count = result->findings.count;
    if (!count)
        return;
    fputs("<div class=\"findings\">\n", out);
    write_finding_range(out, result, 0, count < most_open ? count : most_open);
    if (count > most_open) {
        fprintf(out, "<details><summary>%zu more</summary>\n", count - most_open);
        write_finding_range(out, result, most_open, count);
        fputs("</details>\n", out);
    }
    if (result->rest)
        html_write_text(out, "p", "rest", result->rest);
    fputs("</div>\n", out);
}

/* A line would break after the hyphen that starts an option. */
static void write_note(FILE *out, const char *text)
{
    char *copy = memory_copy_string(text), *rest = copy;
    fputs("<li>", out);
    for (const char *word; (word = strsep(&rest, " ")); fputs(rest ? " " : "</li>", out)) {
        if (word[*word == '('] == '-')
            html_write_text(out, "span", "option", word);
        else
            markup_escape(out, word);
    }
    free(copy);
}

void html_write_notes(FILE *out, const struct result *result, bool leading)
{
    bool any = false;
    ARRAY_EACH (note, result->notes) {
        if (note->leads != leading)
            continue;
        fputs(any ? "\n" : "<ul class=\"notes\">\n", out);
        write_note(out, note->text);
        any = true;
    }
    fputs(any ? "\n</ul>\n" : "", out);
}

/* A long name may break after a dot. */
static void write_code_cell(FILE *out, const char *text)
{
    char *copy = memory_copy_string(text), *rest = copy;
    fputs("<td>", out);
    for (const char *part; (part = strsep(&rest, ".")); fputs(rest ? ".<wbr>" : "</td>", out))
        markup_escape(out, part);
    free(copy);
}

static void write_table(FILE *out, const struct table *table)
{
    fprintf(out, "<table class=\"figures%s\">\n", table->names_are_code ? " of-code" : "");
    for (size_t row = 0; row < table_rows(table); row++) {
        fputs("<tr>", out);
        for (int column = 0; column < table->columns; column++) {
            const char *text = table_cell(table, row, column);
            if (row && !column && table->names_are_code)
                write_code_cell(out, text);
            else
                html_write_text(out, row ? "td" : "th", *text == ' ' ? "part" : NULL, text);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}

void html_write_tables(FILE *out, const struct result *result)
{
    table_list tables = tables_make(result);
    fputs("<div class=\"tables\">\n", out);
    ARRAY_EACH (table, tables)
        write_table(out, table);
    fputs("</div>\n", out);
    tables_free(&tables);
}
