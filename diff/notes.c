#include "diff/notes.h"

static void apply_rules(struct result *result, const struct note_rule *rules)
{
    for (const struct note_rule *rule = rules; rule->id; rule++) {
        struct text text = {0};
        rule->write(&text, result);
        if (text.data)
            ARRAY_PUSH(result->notes, (struct note){rule->id, text.data, rule->leads});
    }
}

void write_notes(struct result *result)
{
    if (result->is_diff)
        apply_rules(result, change_rules);
    if (result->tree->form.jvm)
        apply_rules(result, diagnosis_rules);
    apply_rules(result, recording_rules);
}
