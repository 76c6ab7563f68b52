#include "diff/history/headlines.h"

static const char *label_at(const struct history *history, size_t index)
{
    return history->entries.items[index].side.label;
}

char *history_headline(const struct history *history)
{
    const struct history_entry *latest = &ARRAY_LAST(history->entries);
    const struct step *drift = history->drifts.count ? &ARRAY_LAST(history->drifts) : NULL;
    if (drift && drift->after.end == history->entries.count)
        return text_format("No change in %s alone, but a drift since %s. %s", latest->side.label,
                           label_at(history, drift->before.first), drift->headline);
    return text_format("%s  ·  %s",
                       latest->error ? "Unreadable: the latest entry is damaged, empty or of another kind"
                                     : latest->step.headline,
                       latest->side.label);
}

char *history_description(const struct history *history)
{
    size_t count = history->entries.count;
    return text_format("%zu %s, %s to %s, each compared with %s", count, count == 1 ? "entry" : "entries",
                       label_at(history, 0), label_at(history, count - 1),
                       history->baseline ? history->baseline : "the entries since the last change");
}

char *drift_headline(const struct history *history, const struct step *drift)
{
    return text_format("Drift from %s to %s. %s", label_at(history, drift->before.first),
                       label_at(history, drift->after.end - 1), drift->headline);
}
