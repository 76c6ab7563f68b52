#include "tree/reading.h"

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
static void number_namesakes(struct reading *reading, struct catalog *catalog)
{
    size_t count = reading->survey->threads.count;
    struct named_thread *threads = memory_zeroed(count, sizeof *threads);
    for (size_t i = 0; i < count; i++)
        threads[i] = (struct named_thread){reading->thread_names[i], reading->survey->threads.items[i].id, i};
    memory_sort(threads, count, sizeof *threads, compare_named_threads);
    for (size_t i = 1, first = 0; i < count; i++) {
        if (threads[i].name != threads[first].name) {
            first = i;
            continue;
        }
        const char *name = catalog_text(catalog, threads[i].name);
        char *numbered = text_format("%.*s (%zu)]", (int)strlen(name) - 1, name, i - first + 1);
        reading->thread_names[threads[i].index] = catalog_plain_name(catalog, numbered);
        free(numbered);
    }
    free(threads);
}

static const char *known_name(const struct surveyed_thread *thread)
{
    return thread->identity.name ? thread->identity.name : thread->name;
}

static uint32_t name_pool(struct catalog *catalog, const struct surveyed_thread *thread)
{
    return catalog_thread_name(catalog, known_name(thread), true);
}

static uint32_t name_one_thread(struct catalog *catalog, const struct surveyed_thread *thread)
{
    if (!catalog->options->exact)
        return catalog_thread_name(catalog, known_name(thread), false);
    catalog_name_frames(catalog, &thread->spelling, 1, FORM_NOT_JVM);
    return catalog_frame_name(catalog, thread->spelling, FORM_NOT_JVM);
}

static void name_threads(struct reading *reading, struct catalog *catalog)
{
    bool each = reading->options.threads == THREADS_EACH;
    uint32_t *name = reading->thread_names = memory_zeroed(reading->survey->threads.count, sizeof *name);
    ARRAY_EACH (thread, reading->survey->threads)
        *name++ = each ? name_one_thread(catalog, thread) : name_pool(catalog, thread);
    if (each)
        number_namesakes(reading, catalog);
}

/* Pools are judged whole, so that a file reads the same with its threads apart or merged. */
static void find_listeners(struct reading *reading, struct catalog *catalog)
{
    const struct survey *survey = reading->survey;
    struct member {
        uint32_t pool, thread;
    } *members = memory_zeroed(survey->threads.count, sizeof *members);
    bool each = reading->options.threads == THREADS_EACH;
    for (uint32_t i = 0; i < survey->threads.count; i++)
        members[i] = (struct member){
            each ? name_pool(catalog, &survey->threads.items[i]) : reading->thread_names[i], i};
    memory_sort(members, survey->threads.count, sizeof *members, memory_compare_ids);
    reading->listeners = memory_zeroed(survey->threads.count, sizeof *reading->listeners);
    for (size_t first = 0, end = 0; first < survey->threads.count;) {
        double weight = 0, held_up = 0;
        for (; end < survey->threads.count && members[end].pool == members[first].pool; end++) {
            weight += survey->threads.items[members[end].thread].weight;
            held_up += survey->threads.items[members[end].thread].held_up;
        }
        for (; first < end; first++)
            reading->listeners[members[first].thread] = held_up >= 0.9 * weight;
    }
    free(members);
}

/* A name takes on what its spellings say, so frames that are filtered out must not be named. */
static void name_frames(const struct reading *reading, struct catalog *catalog)
{
    const struct run *run = reading->survey->run;
    if (!catalog->options->include.count && !catalog->options->exclude.count) {
        catalog_name_frames(catalog, run->frames.items, run->frames.count, reading->form.names);
        return;
    }
    ARRAY(uint32_t) kept = {0};
    struct run_part whole = run_part_whole(run);
    size_t listed = 0;
    for (struct cursor cursor = cursor_start(catalog, &whole); cursor_next(&cursor);) {
        listed = cursor.shared < listed ? cursor.shared : listed;
        for (; listed < cursor.frames.count && reading_keeps(reading, cursor_leaf(&cursor)->traits); listed++)
            ARRAY_PUSH(kept, cursor.frames.items[listed].spelling);
    }
    catalog_name_frames(catalog, kept.items, kept.count, reading->form.names);
    free(kept.items);
}

struct reading reading_make(struct catalog *catalog, const struct survey *survey, struct form form,
                            struct stack_options options)
{
    struct reading reading = {catalog, survey,
                              survey->header.measure == MEASURE_STEPS ? (struct form){0} : form, options,
                              .no_stack = catalog_plain_name(catalog, "[no stack]")};
    name_frames(&reading, catalog);
    name_threads(&reading, catalog);
    if (survey->header.measure == MEASURE_WALL)
        find_listeners(&reading, catalog);
    return reading;
}

void reading_free(struct reading *reading)
{
    free(reading->thread_names);
    free(reading->listeners);
}
