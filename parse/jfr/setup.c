#include "parse/jfr/setup.h"

#include "parse/jfr/constants.h"
#include "parse/jfr/events.h"

struct observer {
    struct jfr_setup *setup;
    struct jfr_chunk *chunk;
    const struct jfr_clock *clock;
    struct text name, value;
};

static void on_jvm(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    struct jfr_setup *setup = observer->setup;
    if (setup->options.arguments) /* every chunk says it again */
        return;
    observe_vm(&setup->facts, FROM_JFR, jfr_text(observer->chunk, event, FIELD_JVM_NAME, &observer->value));
    observe_jdk(&setup->facts, FROM_JFR,
                jfr_text(observer->chunk, event, FIELD_JVM_VERSION, &observer->value));
    launch_options_set(&setup->options,
                       jfr_text(observer->chunk, event, FIELD_JVM_ARGUMENTS, &observer->value));
}

static void on_property(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    launch_options_add_property(
        &observer->setup->options, jfr_text(observer->chunk, event, FIELD_KEY, &observer->name),
        jfr_text(observer->chunk, event, FIELD_VALUE, &observer->value), FROM_JFR, &observer->setup->facts);
}

static void on_flag(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    launch_options_add_flag(&observer->setup->options,
                            jfr_text(observer->chunk, event, FIELD_NAME, &observer->name),
                            jfr_text(observer->chunk, event, FIELD_VALUE, &observer->value));
}

static void on_heap(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    char digits[DECIMAL_SIZE];
    if (jfr_number(event, FIELD_MAX_SIZE) > 0)
        observe_heap(&observer->setup->facts, FROM_JFR,
                     text_decimal(digits, jfr_number(event, FIELD_MAX_SIZE), 0));
}

static struct jfr_record follow(struct jfr_chunk *chunk, struct jfr_record record, enum jfr_field_name field)
{
    return jfr_read_constant(chunk, jfr_constant_of(chunk, &record, field));
}

/* An event names a class's module, but not its jar. Each loader that is asked for a class has an event. */
static void on_class(void *context, const struct jfr_record *event, int field)
{
    struct observer *observer = context;
    struct jfr_chunk *chunk = observer->chunk;
    struct jfr_setup *setup = observer->setup;
    struct jfr_record class = follow(chunk, *event, field),
                      module = follow(chunk, follow(chunk, class, FIELD_PACKAGE), FIELD_MODULE);
    const char *name = jfr_text(chunk, &class, FIELD_NAME, &observer->name);
    if (!*name || !jfr_in_window(observer->clock, jfr_time_ms(observer->clock, chunk, event)) ||
        name_counts_of(&setup->classes_seen, name))
        return;
    name_counts_add(&setup->classes_seen, name, 1);
    text_replace(&observer->name, '/', '.');
    text_truncate(&observer->name, class_host_length(name, observer->name.length));
    char *source = text_printable(jfr_text(chunk, &module, FIELD_NAME, &observer->value));
    classes_add(&setup->facts.classes, observer->name.data, *source ? source : NULL);
    free(source);
}

static const struct jfr_handler handlers[] = {
    {"jdk.JVMInformation", on_jvm},
    {"jdk.InitialSystemProperty", on_property},
    {"jdk.StringFlag", on_flag},
    {"jdk.GCHeapConfiguration", on_heap},
    {"jdk.ClassLoad", on_class, FIELD_LOADED_CLASS},
    {"jdk.ClassDefine", on_class, FIELD_DEFINED_CLASS},
};

void jfr_setup_add(struct jfr_setup *setup, struct jfr_chunk *chunk, const struct jfr_clock *clock)
{
    struct observer observer = {setup, chunk, clock};
    jfr_chunk_visit(chunk, handlers, COUNT_OF(handlers), &observer);
    free(observer.name.data);
    free(observer.value.data);
}

void jfr_setup_finish(struct jfr_setup *setup, struct facts *facts)
{
    launch_options_finish(&setup->options, FROM_JFR, &setup->facts);
    setup->facts.classes.provenance = FROM_JFR;
    setup->facts.classes.runs = setup->classes_seen.counts.count > 0;
    facts_merge(facts, &setup->facts);
    facts_free(&setup->facts);
    name_counts_free(&setup->classes_seen);
}
