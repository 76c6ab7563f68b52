#include "tree/classes.h"

#include "base/text.h"

static void note(struct loaded_classes *classes, struct name_count name, uint32_t home)
{
    uint32_t id = name_counts_add(&classes->unplaced, name.name, name.count);
    if (id == classes->homes.count)
        ARRAY_PUSH(classes->homes, home);
    else if (classes->homes.items[id] == INTERN_NONE)
        classes->homes.items[id] = home;
}

void classes_add(struct loaded_classes *classes, const char *name, const char *source)
{
    note(classes, (struct name_count){name, !source},
         source ? name_counts_add(&classes->sources, source, 1) : INTERN_NONE);
}

void classes_merge(struct loaded_classes *into, const struct loaded_classes *more)
{
    if (!more->runs || more->provenance < into->provenance)
        return;
    if (more->provenance > into->provenance)
        classes_free(into);
    into->provenance = more->provenance;
    into->runs += more->runs;
    uint32_t *ids = memory_zeroed(more->sources.counts.count + 1, sizeof *ids), *next = ids;
    ARRAY_EACH (source, more->sources.counts)
        *next++ = name_counts_add(&into->sources, source->name, source->count);
    for (size_t i = 0; i < more->homes.count; i++)
        note(into, more->unplaced.counts.items[i],
             more->homes.items[i] == INTERN_NONE ? INTERN_NONE : ids[more->homes.items[i]]);
    free(ids);
}

void classes_move(struct loaded_classes *into, struct loaded_classes *more)
{
    if (!into->runs) {
        struct loaded_classes empty = *into;
        *into = *more;
        *more = empty;
    }
    classes_merge(into, more);
}

void classes_free(struct loaded_classes *classes)
{
    name_counts_free(&classes->sources);
    name_counts_free(&classes->unplaced);
    free(classes->homes.items);
    *classes = (struct loaded_classes){0};
}

double classes_per_run(const struct loaded_classes *classes)
{
    double sum = 0;
    ARRAY_EACH (source, classes->sources.counts)
        sum += source->count;
    ARRAY_EACH (class, classes->unplaced.counts)
        sum += class->count;
    return sum / (double)classes->runs;
}

const char *classes_home(const struct loaded_classes *classes, const char *name, size_t length)
{
    uint32_t id = classes->homes.count ? intern_find(&classes->unplaced.names, name, length) : INTERN_NONE;
    uint32_t home = id == INTERN_NONE ? id : classes->homes.items[id];
    return home == INTERN_NONE ? NULL : classes->sources.counts.items[home].name;
}

size_t class_host_length(const char *name, size_t length)
{
    const char *mark = memmem(name, length, "$$Lambda", strlen("$$Lambda"));
    return mark ? (size_t)(mark - name) : length;
}

bool class_is_of_jdk(const char *name)
{
    static const char *const packages[] = {"java.",    "jdk.",     "sun.",     "javax.",
                                           "com.sun.", "org.w3c.", "org.xml.", "org.ietf."};
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        if (text_starts_with(name, packages[i]))
            return true;
    return false;
}
