#include "render/report/report_table.h"

#include "diff/history/headlines.h"
#include "diff/words/figures.h"
#include "render/report/series.h"

static bool *choose_rows(const struct history *history, size_t most_rows)
{
    size_t count = history->entries.count;
    bool *chosen = memory_zeroed(count, sizeof *chosen);
    for (int quiet_too = 0; quiet_too < 2; quiet_too++) {
        for (size_t i = count; i-- > 0 && most_rows;) {
            const struct history_entry *entry = &history->entries.items[i];
            if (!chosen[i] && (quiet_too || i + 1 == count || entry->error || entry_changed(entry))) {
                chosen[i] = true;
                most_rows--;
            }
        }
    }
    return chosen;
}

static char *describe_total(const struct measure_summary *summary, measure_id measure)
{
    double startup = summary->shown_roles[ROLE_STARTUP];
    bool by_startup = startup_stands_for(measure, startup, summary->shown);
    if (!summary->runs)
        return memory_copy_string("");
    return text_format("%s%s", amount(by_startup ? startup : summary->shown, summary->unit).text,
                       measure == MEASURE_WALL && !by_startup ? " (all threads)" : "");
}

static char *describe_tiers(const struct side_summary *side)
{
    const struct measure_summary *summary =
        &side->measures[side->measures[MEASURE_CPU].runs ? MEASURE_CPU : MEASURE_WALL];
    if (summary->java <= summary->tiers[TIER_UNKNOWN])
        return memory_copy_string("");
    return text_format("%s / %s / %s", percent(summary->tiers[TIER_INTERPRETED], summary->java).text,
                       percent(summary->tiers[TIER_C1], summary->java).text,
                       percent(summary->tiers[TIER_C2], summary->java).text);
}

static char *describe_outcome(const struct history_entry *entry)
{
    char *own = !entry->error && entry->step.verdict == VERDICT_UNCHANGED &&
                        !strstr(entry->step.headline, "annot tell")
                    ? memory_copy_string("No change")
                    : entry_headline(entry);
    char *outcome = entry->setup_change ? text_format("%s. Set-up: %s", own, entry->setup_change)
                                        : memory_copy_string(own);
    free(own);
    return outcome;
}

enum {
    COLUMN_READY,
    COLUMN_WARMUP,
    COLUMN_LOAD,
    COLUMN_CLASSES,
    COLUMN_MEASURES,
    COLUMN_TIERS = COLUMN_MEASURES + MOST_MEASURES,
    COLUMN_COUNT
};

/* A new string, empty if the entry lacks the figure. */
static char *describe_figure(const struct side_summary *side, int column)
{
    if (column == COLUMN_TIERS)
        return describe_tiers(side);
    if (column >= COLUMN_MEASURES) /* the path is the time to Ready, and says all that wall time would */
        return measure_is_elapsed(column - COLUMN_MEASURES) && side->measures[MEASURE_PATH].runs
                   ? memory_copy_string("")
                   : describe_total(&side->measures[column - COLUMN_MEASURES], column - COLUMN_MEASURES);
    if (column == COLUMN_READY)
        return memory_copy_string(ready_point(side).known ? amount(ready_point(side).value, UNIT_MS).text
                                                          : "");
    enum fact fact = column == COLUMN_CLASSES ? FACT_CLASSES_LOADED
                     : column == COLUMN_LOAD  ? FACT_LOAD_SECONDS
                                              : FACT_WARMUP_SECONDS;
    return memory_copy_string(facts_know(&side->facts, fact) ? fact_figure(&side->facts, fact).text : "");
}

static bool is_used(const struct history *history, int column)
{
    bool used = false;
    for (size_t i = 0; i < history->entries.count && !used; i++) {
        char *figure = describe_figure(&history->entries.items[i].summary, column);
        used = *figure;
        free(figure);
    }
    return used;
}

struct table report_table(const struct history *history, size_t most_rows)
{
    const char *headings[COLUMN_COUNT] = {"Ready", "Warm-up", "Load",
                                          "Classes", [COLUMN_TIERS] = "Interpreted / C1 / C2"};
    for (measure_id measure = 0; measure < measures_count(&history->catalog->measures); measure++)
        headings[COLUMN_MEASURES + measure] = catalog_measure(history->catalog, measure)->heading;
    struct table table = {.ends_in_words = true};
    bool used[COLUMN_COUNT], *chosen = choose_rows(history, most_rows);
    ARRAY_PUSH(table.cells, memory_copy_string("Entry"));
    for (int column = 0; column < COLUMN_COUNT; column++) {
        used[column] = is_used(history, column);
        if (used[column])
            ARRAY_PUSH(table.cells, memory_copy_string(headings[column]));
    }
    ARRAY_PUSH(table.cells, memory_copy_string("Verdict"));
    table.columns = (int)table.cells.count;
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct history_entry *entry = &history->entries.items[i];
        if (!chosen[i])
            continue;
        ARRAY_PUSH(table.cells, memory_copy_string(entry->side.label));
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (used[column])
                ARRAY_PUSH(table.cells, describe_figure(&entry->summary, column));
        ARRAY_PUSH(table.cells, describe_outcome(entry));
    }
    free(chosen);
    return table;
}
