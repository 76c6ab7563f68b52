#include "base/name_counts.h"

#include <string.h>

uint32_t name_counts_add(struct name_counts *counts, const char *name, double count)
{
    if (!counts->counts.count)
        intern_init(&counts->names);
    uint32_t id = intern_add(&counts->names, name, strlen(name));
    if (id == counts->counts.count)
        ARRAY_PUSH(counts->counts, (struct name_count){intern_text(&counts->names, id), 0});
    counts->counts.items[id].count += count;
    return id;
}

double name_counts_of(const struct name_counts *counts, const char *name)
{

    uint32_t id = counts->counts.count ? intern_find(&counts->names, name, strlen(name)) : INTERN_NONE;
    return id == INTERN_NONE ? 0 : counts->counts.items[id].count;
}

void name_counts_free(struct name_counts *counts)
{
    intern_free(&counts->names);
    free(counts->counts.items);
    *counts = (struct name_counts){0};
}

static bool comes_before(const struct name_count *a, const struct name_count *b)
{
    return a->count != b->count ? a->count > b->count : strcmp(a->name, b->name) < 0;
}

size_t name_counts_top(const struct name_counts *counts, struct name_count *top, size_t most)
{
    size_t kept = 0;
    ARRAY_EACH (entry, counts->counts) {
        size_t at = kept;
        kept += kept < most;
        for (; at && comes_before(entry, &top[at - 1]); at--)
            if (at < most)
                top[at] = top[at - 1];
        if (at < most)
            top[at] = *entry;
    }
    return kept;
}
