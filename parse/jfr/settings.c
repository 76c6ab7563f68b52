#include "parse/jfr/settings.h"

#include "tree/measure.h"

static const double default_cpu_ms = 10, default_wall_ms = 50;

struct update {
    struct jfr_settings *settings;
    struct jfr_chunk *chunk;
    struct text name, value;
    double interval_ms, wall_ms; /* async-profiler's options of these names; negative if not given */
    bool compilations_on, compilations_all;
};

/* Only async-profiler has kernel frames, and only its releases from 2.8 tell C1 from C2. */
static void identify_writer(struct update *update)
{
    const struct jfr_type *frame_type = jfr_type_named(&update->chunk->metadata, "jdk.types.FrameType");
    update->settings->by_async_profiler = update->settings->has_tiers = false;
    for (uint32_t i = 0; i < update->chunk->constants.count; i++) {
        if (update->chunk->constants.items[i].type != frame_type)
            continue;
        struct jfr_record record = jfr_read_constant(update->chunk, i);
        const char *name = jfr_text(update->chunk, &record, FIELD_DESCRIPTION, &update->name);
        update->settings->by_async_profiler |= strcmp(name, "Kernel") == 0;
        update->settings->has_tiers |= strcmp(name, "C1 compiled") == 0;
    }
}

static void apply_async_setting(struct update *update, const char *name, const char *value)
{
    static const char *const cpu_clocks[] = {"cpu", "cpu-clock", "ctimer", "itimer"};
    double milliseconds = (double)strtoll(value, NULL, 10) / 1e6;
    if (strcmp(name, "interval") == 0)
        update->interval_ms = milliseconds;
    else if (strcmp(name, "wall") == 0)
        update->wall_ms = milliseconds;
    else if (strcmp(name, "event") == 0 && text_index_of(value, cpu_clocks, COUNT_OF(cpu_clocks)) >= 0)
        update->settings->event = ASYNC_CPU;
    else if (strcmp(name, "event") == 0)
        update->settings->event = strcmp(value, "wall") == 0 || !*value ? ASYNC_WALL : ASYNC_COUNTER;
}

static void apply_datadog_setting(struct jfr_settings *settings, const char *type, const char *name,
                                  const char *value)
{
    double milliseconds = (double)strtoll(value, NULL, 10) / 1e6;
    if (strcmp(name, "interval") != 0 || milliseconds <= 0)
        return;
    if (strcmp(type, "datadog.ExecutionSample") == 0)
        settings->cpu_ms = milliseconds;
    else if (strcmp(type, "datadog.MethodSample") == 0)
        settings->wall_ms = milliseconds;
}

/* The JDK writes "20 ms". Returns -1 for anything else. */
static double parse_timespan(struct text *value)
{
    char *space = strchr(value->data, ' ');
    if (space)
        memmove(space, space + 1, strlen(space));
    return duration_parse(value->data);
}

static void apply_jdk_setting(struct update *update, const char *type, const char *name)
{
    struct jfr_settings *settings = update->settings;
    bool enables = strcmp(name, "enabled") == 0 && strcmp(update->value.data, "true") == 0;
    double span_ms = parse_timespan(&update->value);
    bool is_period = strcmp(name, "period") == 0 && span_ms > 0;
    if (is_period && strcmp(type, "jdk.ExecutionSample") == 0)
        settings->execution_ms = span_ms;
    if (is_period && strcmp(type, "jdk.NativeMethodSample") == 0)
        settings->native_ms = span_ms;
    if (strcmp(type, "jdk.Compilation") == 0) {
        update->compilations_on |= enables;
        update->compilations_all |= strcmp(name, "threshold") == 0 && span_ms == 0;
    }
    settings->records_collections |= enables && strcmp(type, "jdk.GarbageCollection") == 0;
    settings->records_deoptimizations |= enables && strcmp(type, "jdk.Deoptimization") == 0;
}

static void on_setting(void *context, const struct jfr_record *event, int variant)
{
    struct update *update = context;
    const char *name = jfr_text(update->chunk, event, FIELD_NAME, &update->name);
    const char *value = jfr_text(update->chunk, event, FIELD_VALUE, &update->value);
    const struct jfr_type *type =
        jfr_type_of_id(&update->chunk->metadata, (uint64_t)jfr_number(event, FIELD_ID));
    if (type && text_starts_with(type->name, "datadog."))
        apply_datadog_setting(update->settings, type->name, name, value);
    else if (update->settings->by_async_profiler)
        apply_async_setting(update, name, value);
    else if (type)
        apply_jdk_setting(update, type->name, name);
}

void jfr_settings_update(struct jfr_settings *settings, struct jfr_chunk *chunk)
{
    struct update update = {settings, chunk, .interval_ms = -1, .wall_ms = -1};
    identify_writer(&update);
    jfr_chunk_visit(chunk, &(struct jfr_handler){"jdk.ActiveSetting", on_setting}, 1, &update);
    if (update.wall_ms < 0 && settings->event == ASYNC_WALL)
        update.wall_ms = update.interval_ms;
    if (update.wall_ms >= 0)
        settings->wall_ms = update.wall_ms ? update.wall_ms : default_wall_ms;
    if (update.interval_ms >= 0 && settings->event == ASYNC_CPU)
        settings->cpu_ms = update.interval_ms ? update.interval_ms : default_cpu_ms;
    settings->records_every_compilation |= update.compilations_on && update.compilations_all;
    free(update.name.data);
    free(update.value.data);
}
