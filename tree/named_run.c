#include "tree/named_run.h"

#include "tree/cursor.h"

struct named_thread {
    uint32_t name;
    long id;
    size_t index;
};

static int compare_named_threads(const void *left, const void *right)
{
    const struct named_thread *a = left, *b = right;
    return a->name != b->name ? (a->name > b->name) - (a->name < b->name) : (a->id > b->id) - (a->id < b->id);
}

/* Threads of one name are told apart by creation order, which repeats from run to run as ids do not. */
static void number_namesakes(struct named_run *named, struct catalog *catalog)
{
    size_t count = named->info->threads.count;
    struct named_thread *threads = memory_zeroed(count, sizeof *threads);
    for (size_t i = 0; i < count; i++)
        threads[i] = (struct named_thread){named->thread_names[i], named->info->threads.items[i].id, i};
    memory_sort(threads, count, sizeof *threads, compare_named_threads);
    for (size_t i = 1, first = 0; i < count; i++) {
        if (threads[i].name != threads[first].name) {
            first = i;
            continue;
        }
        const char *name = catalog_text(catalog, threads[i].name);
        char *numbered = text_format("%.*s (%zu)]", (int)strlen(name) - 1, name, i - first + 1);
        named->thread_names[threads[i].index] = catalog_plain_name(catalog, numbered);
        free(numbered);
    }
    free(threads);
}

static uint32_t *tidy_threads(const struct run_info *info, struct catalog *catalog, bool pooled)
{
    const char **known = memory_zeroed(info->threads.count, sizeof *known), **next = known;
    ARRAY_EACH (thread, info->threads)
        *next++ = thread->identity.name ? thread->identity.name : thread->name;
    uint32_t *names = catalog_name_threads(catalog, known, info->threads.count, pooled);
    free((void *)known);
    return names;
}

static uint32_t *name_threads_exactly(const struct run_info *info, struct catalog *catalog)
{
    size_t count = info->threads.count;
    uint32_t *ids = memory_zeroed(count, sizeof *ids);
    for (size_t i = 0; i < count; i++)
        ids[i] = info->threads.items[i].spelling;
    catalog_name_frames(catalog, ids, count, FORM_NOT_JVM);
    for (size_t i = 0; i < count; i++)
        ids[i] = catalog_frame_name(catalog, ids[i], FORM_NOT_JVM);
    return ids;
}

static void name_threads(struct named_run *named, struct catalog *catalog)
{
    bool each = named->options.threads == THREADS_EACH;
    named->thread_names = each && catalog->options->exact ? name_threads_exactly(named->info, catalog)
                                                          : tidy_threads(named->info, catalog, !each);
    if (each)
        number_namesakes(named, catalog);
}

/* A name takes on what its spellings say, so frames that are filtered out must not be named. */
static void name_frames(const struct named_run *named, struct catalog *catalog)
{
    const struct run *run = named->info->run;
    if (!catalog->options->include.count && !catalog->options->exclude.count) {
        catalog_name_frames(catalog, run->frames.items, run->frames.count, named->form.names);
        return;
    }
    ARRAY(uint32_t) kept = {0};
    struct run_part whole = run_part_whole(run);
    size_t listed = 0;
    for (struct cursor cursor = cursor_start(catalog, &whole); cursor_next(&cursor);) {
        listed = cursor.shared < listed ? cursor.shared : listed;
        for (; listed < cursor.frames.count && named_run_keeps(named, cursor_leaf(&cursor)->traits); listed++)
            ARRAY_PUSH(kept, cursor.frames.items[listed].spelling);
    }
    catalog_name_frames(catalog, kept.items, kept.count, named->form.names);
    free(kept.items);
}

struct named_run named_run_make(struct catalog *catalog, const struct run_info *info, struct form form,
                                struct stack_options options)
{
    struct named_run named = {catalog, info, info->header.measure == MEASURE_STEPS ? (struct form){0} : form,
                              options, .no_stack = catalog_plain_name(catalog, "[no stack]")};
    name_frames(&named, catalog);
    name_threads(&named, catalog);

    return named;
}

void named_run_free(struct named_run *named)
{
    free(named->thread_names);
}
