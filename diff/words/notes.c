#include "diff/words/notes.h"

static void apply_rules(struct result *result, const struct note_rule *rules)
{
    for (const struct note_rule *rule = rules; rule->id; rule++) {
        struct text text = {0};
        rule->write(&text, result);
        if (text.data)
            ARRAY_PUSH(result->notes, (struct note){rule->id, text.data, rule->leads});
    }
}

static void note_limits(struct result *result, bool exceeded)
{
    ARRAY_EACH (outcome, result->limits) {
        const char *id = exceeded ? "limit-exceeded" : outcome->matched ? "limit-holds" : "limit-unmatched";
        if (outcome->exceeded == exceeded)
            ARRAY_PUSH(result->notes, (struct note){id, memory_copy_string(outcome->text), true});
    }
}

void write_notes(struct result *result)
{
    note_limits(result, true);
    note_limits(result, false);
    apply_rules(result, fact_rules);
    if (result->is_diff)
        apply_rules(result, change_rules);
    if (result->tree->form.jvm)
        apply_rules(result, diagnosis_rules);
    apply_rules(result, recording_rules);
}
