#include "render/text/fact_tables.h"

#include <stdio.h>

#include "diff/words/figures.h"
#include "render/text/setup_tables.h"

static const char *const unknown = "?";

/* A row's cells: the subject's is the last, and there is only that one for `render`. */
struct row {
    const char *name;
    struct figure cells[MAX_SIDES];
    bool known;
};

static struct row row_of_collector(const struct result *result)
{
    struct row row = {"collector"};
    for (int side = 0; side < result->tree->sides; side++) {
        const struct collector *collector = facts_collector(&result->sides[side].facts);
        snprintf(row.cells[side].text, sizeof row.cells[side].text, "%s",
                 collector ? collector->name : unknown);
        row.known |= collector != NULL;
    }
    return row;
}

static struct row row_of_fact(const struct result *result, enum fact fact)
{
    struct row row = {fact_terms[fact].label};
    for (int side = 0; side < result->tree->sides; side++) {
        const struct facts *facts = &result->sides[side].facts;
        char *cell = row.cells[side].text;
        bool known = facts_know(facts, fact);
        int length =
            snprintf(cell, sizeof row.cells->text, "%s", known ? fact_figure(facts, fact).text : unknown);
        if (known && fact == FACT_CLASSES_FROM_CDS && facts_value(facts, FACT_CLASSES_LOADED))
            snprintf(cell + length, sizeof row.cells->text - (size_t)length, " (%.20s)",
                     percent(facts_value(facts, fact), facts_value(facts, FACT_CLASSES_LOADED)).text);
        row.known |= known;
    }
    return row;
}

static void add_row(struct table *table, struct row row)
{
    for (int column = 0; row.known && column < table->columns; column++)
        ARRAY_PUSH(table->cells, memory_copy_string(column ? row.cells[column - 1].text : row.name));
}

static struct table start_table(const struct result *result, const char *heading)
{
    struct table table = {.columns = 1 + result->tree->sides};
    add_row(&table, result->is_diff ? (struct row){heading, {{"before"}, {"after"}}, true}
                                    : (struct row){heading, .known = true});
    return table;
}

static const struct name_counts *list_of(const struct facts *facts, bool by_method)
{
    return by_method ? &facts->deoptimized_methods : &facts->deoptimization_reasons;
}

static void add_deoptimizations(table_list *tables, const struct result *result, bool by_method)
{
    struct table table =
        start_table(result, by_method ? "Deoptimisations by method" : "Deoptimisations by reason");
    table.is_detail = table.names_are_code = true;
    const struct facts *subject = &result_subject(result)->facts;
    struct name_count top[FACTS_TOP];
    size_t count = facts_top(subject, list_of(subject, by_method), top);
    for (size_t i = 0; i < count; i++) {
        struct row row = {top[i].name, {{"?"}, {"?"}}, true};
        for (int side = 0; side < result->tree->sides; side++) {
            const struct facts *facts = &result->sides[side].facts;
            if (facts_know(facts, FACT_DEOPTIMIZATIONS))
                row.cells[side] =
                    short_amount(facts_count_of(facts, list_of(facts, by_method), row.name), UNIT_SAMPLES);
        }
        add_row(&table, row);
    }
    table_finish(tables, table);
}

void fact_tables_add(table_list *tables, const struct result *result)
{
    struct table table = start_table(result, "Facts");
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        if (fact == FACT_GC_THREADS)
            add_row(&table, row_of_collector(result));
        add_row(&table, row_of_fact(result, fact));
    }
    table_finish(tables, table);
    setup_tables_add(tables, result);
    add_deoptimizations(tables, result, true);
    add_deoptimizations(tables, result, false);
}

static bool has_recorded_facts(const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++)
        for (enum fact fact = 0; fact < FACT_COUNT; fact++)
            if (result->sides[side].facts.of[fact].provenance > FROM_STACKS && fact != FACT_MACHINE_CPUS)
                return true;
    return false;
}

string_list facts_in_brief(const struct result *result)
{
    static const enum fact key_facts[] = {
        FACT_LOAD_SECONDS,   FACT_READY_SECONDS,     FACT_WARMUP_SECONDS,    FACT_CPU_LIMIT,
        FACT_CPUS_SEEN,      FACT_CPU_SECONDS,       FACT_THROTTLED_SECONDS, FACT_GC_PAUSE_MS,
        FACT_CLASSES_LOADED, FACT_COMPILATION_COUNT, FACT_DEOPTIMIZATIONS,   FACT_GC_THREADS,
    };
    string_list facts = {0};
    for (size_t i = 0; i <= COUNT_OF(key_facts) && has_recorded_facts(result); i++) {
        struct row row = i ? row_of_fact(result, key_facts[i - 1]) : row_of_collector(result);
        bool differs = result->is_diff && strcmp(row.cells[BEFORE].text, row.cells[AFTER].text) != 0;
        if (row.known)
            ARRAY_PUSH(facts, text_format("%s %s%s%s", row.name, row.cells[BEFORE].text, differs ? " → " : "",
                                          differs ? row.cells[AFTER].text : ""));
    }
    return facts;
}
