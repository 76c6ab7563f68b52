#include "parse/copies.h"

#include "jvm/spelling.h"
#include "tree/cursor.h"

/* Two runs never agree on this many stacks by chance. Smaller ones are copies only if their names agree. */
enum { TELLING_STACKS = 50 };

/* Converters respell packages, classes, threads and frame types, but leave a method's own name. */
static uint64_t hash_method(const struct catalog *catalog, uint32_t spelling)
{
    if (spelling == INTERN_NONE)
        return 0;
    struct recorded_frame frame = frame_table_get(&catalog->frames, spelling);
    size_t end = spelling_locate(frame.name, frame.length).signature, start = end;
    while (start && !strchr("./", frame.name[start - 1]))
        start--;
    return hash_bytes(frame.name + start, end - start);
}

/* The same in any order of the stacks, and however they were split or merged. */
static uint64_t fingerprint(const struct catalog *catalog, const struct run *run)
{
    uint64_t of_methods = 0, of_leaves = 0;
    struct run_part whole = run_part_whole(run);
    for (struct cursor cursor = cursor_start(catalog, &whole); cursor_next(&cursor);) {
        const struct cursor_frame *leaf = cursor_leaf(&cursor);
        of_methods += (uint64_t)cursor.weight *
                      (hash_method(catalog, leaf->method) + 3 * hash_method(catalog, leaf->outsider));
        of_leaves += of_methods ? 0 : (uint64_t)cursor.weight * hash_method(catalog, leaf->spelling);
    }
    return of_methods ? of_methods : of_leaves;
}

struct finder {
    const struct catalog *catalog;
    struct intern totals, seen;
    ARRAY(size_t) runs_by_total;
};

/* Frees the key, and remembers it if `add` is set. */
static bool was_seen(struct finder *finder, char *key, bool add)
{
    bool seen = intern_find(&finder->seen, key, strlen(key)) != INTERN_NONE;
    if (add)
        intern_add(&finder->seen, key, strlen(key));
    free(key);
    return seen;
}

/* A new string: the file's folder, and if wanted its name without extensions. */
static char *place_of(const char *path, bool with_stem)
{

    char *stem = paths_stem(path),
         *place = text_format("%.*s%s", (int)(text_file_name(path) - path), path, with_stem ? stem : "");
    free(stem);
    return place;
}

/* A picture or an export loses too much to be known by its content, so in a folder it goes by its place. */
static bool was_made_from_neighbour(struct finder *finder, const struct recording *recording)
{
    enum lineage lineage = recording->lineage;
    if (!recording->runs.count ||
        (recording->runs.items->header.measure == MEASURE_STEPS && lineage == LINEAGE_ORIGINAL))
        return false;
    bool has_namesake = was_seen(finder, place_of(recording->path, true), true);
    bool has_source = was_seen(finder, place_of(recording->path, false), lineage != LINEAGE_OUTPUT);
    return (lineage != LINEAGE_ORIGINAL && has_namesake) || (lineage == LINEAGE_OUTPUT && has_source);
}

static size_t *runs_with_total(struct finder *finder, const struct run *run)
{
    uint32_t id = intern_add(&finder->totals, (const char *)&run->total, sizeof run->total);
    if (id == finder->runs_by_total.count)
        ARRAY_PUSH(finder->runs_by_total, 0);
    return &finder->runs_by_total.items[id];
}

static bool run_was_seen(struct finder *finder, const struct run *run, const char *stem)
{
    if (*runs_with_total(finder, run) < 2)
        return false;
    bool by_name = was_seen(finder, text_format("%a %s", run->total, stem), true);
    return (run->stacks.count >= TELLING_STACKS &&
            was_seen(finder, text_format("%a:%jx", run->total, (uintmax_t)fingerprint(finder->catalog, run)),
                     true)) ||
           by_name;
}

static bool repeats_content(struct finder *finder, const struct recording *recording)
{
    ARRAY_EACH (start, recording->facts.starts)
        if (start->round)
            return was_seen(finder, text_format("round %ju %a", (uintmax_t)start->round, start->seconds),
                            true);
    const struct observations *ready = &recording->facts.of[FACT_READY_SECONDS];
    char *stem = place_of(recording->path, true);
    bool seen =
        recording->runs.count ||
        (ready->runs.count && was_seen(finder, text_format("%a ready %s", ready->runs.items[0], stem), true));
    ARRAY_EACH (run, recording->runs)
        seen &= run_was_seen(finder, run, stem);
    free(stem);
    return seen;
}

static bool has_times(const struct recording *recording)
{
    return recording->runs.count && recording->runs.items->trace.lanes.count;
}

/* 0 if it has no samples of threads' time. */
static int grade_of(const struct loaded_file *loaded)
{
    enum { ONE_DUMP = 1, SERIES_OF_DUMPS, PROFILER };
    if (loaded->status != READ_DONE)
        return 0;
    if (loaded->recording.thread_dumps)
        return loaded->recording.thread_dumps == 1 ? ONE_DUMP : SERIES_OF_DUMPS;
    ARRAY_EACH (run, loaded->recording.runs)
        if (run->header.measure == MEASURE_UNSTATED || measure_is_thread_time(run->header.measure))
            return PROFILER;
    return 0;
}

static void mark_outclassed(struct loaded_file *loaded, size_t count)
{
    int best = 0;
    for (size_t i = 0; i < count; i++)
        best = grade_of(&loaded[i]) > best ? grade_of(&loaded[i]) : best;
    for (size_t i = 0; i < count; i++)
        if (grade_of(&loaded[i]) && grade_of(&loaded[i]) < best)
            loaded[i].status = READ_OUTCLASSED;
}

void copies_mark(const struct input_file *files, struct loaded_file *loaded, size_t count,
                 const struct catalog *catalog)
{
    mark_outclassed(loaded, count);
    struct finder finder = {catalog};
    intern_init(&finder.totals);
    intern_init(&finder.seen);
    for (enum lineage lineage = LINEAGE_ORIGINAL; lineage <= LINEAGE_OUTPUT; lineage++)
        for (size_t i = 0; i < count; i++)
            if (files[i].in_folder && loaded[i].status == READ_DONE &&
                loaded[i].recording.lineage == lineage &&
                was_made_from_neighbour(&finder, &loaded[i].recording))
                loaded[i].status = READ_COPY;
    for (size_t i = 0; i < count; i++)
        ARRAY_EACH (run, loaded[i].recording.runs)
            ++*runs_with_total(&finder, run);
    for (int timed = 1; timed >= 0; timed--)
        for (size_t i = 0; i < count; i++)
            if (loaded[i].status == READ_DONE && has_times(&loaded[i].recording) == timed &&
                repeats_content(&finder, &loaded[i].recording))
                loaded[i].status = READ_COPY;
    intern_free(&finder.totals);
    intern_free(&finder.seen);
    free(finder.runs_by_total.items);
}
