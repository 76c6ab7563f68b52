#include "cli/report_order.h"

#include <sys/stat.h>

#include "cli/places.h"

enum place { PLACE_FIRST, PLACE_UNKNOWN, PLACE_BY_NAME, PLACE_LAST, PLACE_COUNT };

static bool has_number(const char *label)
{
    return strpbrk(label, "0123456789");
}

/* Where a name says that its entry belongs, whatever it sorts as. */
static enum place place_of_name(const char *label)
{
    static const struct {
        const char *start;
        enum place place;
    } words[] = {{"base", PLACE_FIRST},  {"before", PLACE_FIRST}, {"reference", PLACE_FIRST},
                 {"latest", PLACE_LAST}, {"current", PLACE_LAST}, {"tonight", PLACE_LAST},
                 {"today", PLACE_LAST}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strncasecmp(label, words[i].start, strlen(words[i].start)) == 0)
            return words[i].place;
    return has_number(label) ? PLACE_BY_NAME : PLACE_UNKNOWN;
}

static bool is_baseline(const struct entry_source *source, const char *baseline)
{
    return baseline && strcmp(source->label, baseline) == 0;
}

/* Only beside dated or numbered entries does another name stand out. */
static bool has_series(const source_list *sources)
{
    size_t numbered = 0;
    ARRAY_EACH (source, *sources)
        numbered += place_of_name(source->label) == PLACE_BY_NAME;
    return numbered > 1;
}

static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* An artifact's zip turns links into copies. */
void leave_out_aliases(source_list *sources, const char *baseline)
{
    bool series = has_series(sources);
    ARRAY_EACH (source, *sources) {
        bool linked = is_link(source->path),
             stands_out = series && place_of_name(source->label) != PLACE_BY_NAME;
        if ((!linked && !stands_out) || is_baseline(source, baseline))
            continue;
        ARRAY_EACH (other, *sources)
            source->is_left_out |=
                (linked && !is_link(other->path) && is_same_file(source->path, other->path)) ||
                (stands_out && place_of_name(other->label) == PLACE_BY_NAME &&
                 source->content == other->content);
    }
}

/* Sides that were recorded together keep the order in which they were given, whatever their names. */
static bool order_as_recorded(const source_list *sources, struct entry_source *ordered)
{
    size_t placed = 0;
    ARRAY_EACH (source, *sources) {
        if (source->position && source->position <= sources->count && !ordered[source->position - 1].path) {
            ordered[source->position - 1] = *source;
            placed++;
        }
    }
    return placed == sources->count;
}

static const char *order_by_place(const source_list *sources, const char *baseline,
                                  struct entry_source *ordered)
{
    const char *guessed = NULL;
    bool series = has_series(sources);
    for (enum place place = 0; place < PLACE_COUNT; place++) {
        ARRAY_EACH (source, *sources) {
            enum place own = series ? place_of_name(source->label) : PLACE_BY_NAME;
            if ((own != PLACE_BY_NAME && is_baseline(source, baseline) ? PLACE_FIRST : own) != place)
                continue;
            *ordered++ = *source;
            guessed = place == PLACE_UNKNOWN && !source->error ? source->label : guessed;
        }
    }
    return guessed;
}

const char *order_sources(source_list *sources, const char *baseline)
{
    struct entry_source *ordered = memory_zeroed(sources->count, sizeof *ordered);
    const char *guessed =
        order_as_recorded(sources, ordered) ? NULL : order_by_place(sources, baseline, ordered);
    free(sources->items);
    *sources = (source_list){ordered, sources->count, sources->count};
    return guessed;
}

bool were_recorded_together(const source_list *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i].position != i + 1)
            return false;
    return sources->count > 1;
}
