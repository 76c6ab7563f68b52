#include "diff/words/notes.h"

static void apply_rules(note_list *notes, const struct result *result, const struct note_rule *rules)
{
    for (const struct note_rule *rule = rules; rule->id; rule++) {
        struct text text = {0};
        rule->write(&text, result);
        if (text.data)
            ARRAY_PUSH(*notes, (struct note){rule->id, text.data, rule->leads});
    }
}

static void note_limits(note_list *notes, const struct result *result, bool exceeded)
{
    ARRAY_EACH (outcome, result->limits) {
        const char *id = exceeded ? "limit-exceeded" : outcome->matched ? "limit-holds" : "limit-unmatched";
        if (outcome->exceeded == exceeded)
            ARRAY_PUSH(*notes, (struct note){id, memory_copy_string(outcome->text), true});
    }
}

note_list word_notes(const struct result *result)
{
    note_list notes = {0};
    note_limits(&notes, result, true);
    note_limits(&notes, result, false);
    apply_rules(&notes, result, fact_rules);
    if (result->is_diff)
        apply_rules(&notes, result, change_rules);
    if (result->tree->form.jvm)
        apply_rules(&notes, result, diagnosis_rules);
    apply_rules(&notes, result, recording_rules);
    return notes;
}
