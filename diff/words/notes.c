#include "diff/words/notes.h"

#include "diff/words/advice.h"

static void apply_rules(note_list *notes, const struct result *result, const struct note_rule *rules)
{
    for (const struct note_rule *rule = rules; rule->id; rule++) {
        struct text text = {0};
        rule->write(&text, result);
        if (text.data)
            ARRAY_PUSH(*notes, (struct note){rule->id, text.data, rule->leads});
    }
}

static void note_limits(note_list *notes, const struct result *result)
{
    static const struct {
        enum limit_standing standing;
        const char *id;
    } rows[] = {{LIMIT_EXCEEDED, "limit-exceeded"},
                {LIMIT_IN_DOUBT, "limit-in-doubt"},
                {LIMIT_OPEN, "limit-undecided"},
                {LIMIT_WITHIN, "limit-holds"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ARRAY_EACH (outcome, result->limits)
            if (outcome->standing == rows[i].standing)
                ARRAY_PUSH(*notes, (struct note){rows[i].id, memory_copy_string(outcome->text), true});
}

note_list word_notes(const struct result *result)
{
    note_list notes = {0};
    note_limits(&notes, result);
    apply_rules(&notes, result, fitness_rules);
    apply_rules(&notes, result, fact_rules);
    if (result->is_diff)
        apply_rules(&notes, result, change_rules);
    apply_rules(&notes, result, path_rules);
    if (result->tree->form.jvm)
        apply_rules(&notes, result, diagnosis_rules);
    advise(&notes, result);
    apply_rules(&notes, result, recording_rules);
    return notes;
}
