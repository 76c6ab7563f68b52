#include "parse/facts/class_log.h"

#include "jvm/jars.h"

#define SHARED "shared objects file"

/* NULL where the JVM names no file, or one that holds everything. */
static const char *name_source(struct text *name, const char *place, size_t length)
{
    if (text_starts_with(place, SHARED) || text_ends_with(place, "/lib/modules"))
        return NULL;
    if (text_starts_with(place, "jrt:/"))
        return text_set_printable(name, place + strlen("jrt:/"), strcspn(place + strlen("jrt:/"), "/ ]"))
            ->data;
    if (jar_name(name, place, length))
        return name->data;
    return memchr(place, '/', length) && !text_starts_with(place, "instance of ") ? SOURCE_FOLDERS
                                                                                  : SOURCE_GENERATED;
}

static void add_class(struct class_log *log, const char *name, size_t length, const char *place,
                      size_t place_length)
{
    size_t host = class_host_length(name, length);
    bool is_shared = text_starts_with(place, SHARED);
    const char *source = host < length ? NULL : name_source(&log->source, place, place_length);
    text_truncate(&log->name, 0);
    text_add(&log->name, name, host);
    classes_add(&log->classes, log->name.data, source);
    log->count++;
    log->shared += is_shared;
    log->shares_own |= is_shared && (!class_is_of_jdk(name) || text_starts_with(place, SHARED " (top)"));
}

/* java.lang.Object source: shared objects file. Without its tags, "Data source: x" must not pass for one. */
static bool read_class(struct class_log *log, const char *line, const char *message)
{
    size_t length = strcspn(message, " ");
    if (!text_starts_with(message + length, " source: "))
        return false;
    const char *place = message + length + strlen(" source: ");
    if (!memchr(message, '.', length) && !text_starts_with(place, "file:") &&
        !text_starts_with(place, SHARED) && !strstr(line, "[class,load"))
        return false;
    add_class(log, message, length, place, strlen(place));
    return true;
}

/* [Loaded java.lang.Object from /jdk/jre/lib/rt.jar] */
static bool read_old_class(struct class_log *log, const char *message)
{
    if (!text_starts_with(message, "[Loaded ") || !text_ends_with(message, "]"))
        return false;
    const char *name = message + strlen("[Loaded "), *end = name + strcspn(name, " ");
    if (!text_starts_with(end, " from "))
        return false;
    add_class(log, name, (size_t)(end - name), end + strlen(" from "), strlen(end + strlen(" from ")) - 1);
    return true;
}

/* JDK 25 also speaks of an error where an agent or a recorder costs it only the archive's modules. */
static void read_rejection(struct class_log *log, const char *message)
{
    static const char *const refusals[] = {"Unable to use shared archive", "Unable to use AOT cache",
                                           "Unable to map shared spaces"};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        log->rejects |= text_starts_with(message, refusals[i]);
    if (text_starts_with(message, "An error has occurred while processing the shared archive") ||
        text_starts_with(message, "An error has occurred while processing the AOT cache"))
        log->has_error = true;
    else if (text_starts_with(message, "Disabling optimized module handling"))
        log->has_error = false;
}

bool class_log_read(struct class_log *log, const char *line, const char *message)
{
    if (read_class(log, line, message) || read_old_class(log, message))
        return true;
    read_rejection(log, message);
    return false;
}

void class_log_finish(struct class_log *log, struct facts *facts)
{
    if (log->rejects || log->has_error)
        statements_add(&facts->statements, TOPIC_CDS_SAID, FROM_LOG, cds_keys[CDS_REJECTED]);
    if (log->count) {
        facts_observe(facts, FACT_CLASSES_LOADED, FROM_LOG, log->count);
        facts_observe(facts, FACT_CLASSES_FROM_CDS, FROM_LOG, log->shared);
        statements_add(&facts->statements, TOPIC_CDS_USED, FROM_LOG,
                       cds_keys[log->shares_own ? CDS_APPLICATION
                                : log->shared   ? CDS_DEFAULT
                                                : CDS_OFF]);
        log->classes.provenance = FROM_LOG;
        log->classes.runs = 1;
        classes_move(&facts->classes, &log->classes);
    }
    classes_free(&log->classes);
    free(log->name.data);
    free(log->source.data);
    *log = (struct class_log){0};
}
