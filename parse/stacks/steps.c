/* Spring Boot's /actuator/startup: a step is a frame, and its weight is the time that its children leave. */
#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/json_file.h"
#include "tree/run_builder.h"

struct step {
    double id;
    json_t *json;
    double nanoseconds;
    uint32_t stack;
};

typedef ARRAY(struct step) step_list;

/* Java's Duration.toString, such as PT1M2.5S, or the seconds that Jackson may write. -1 if neither. */
static double parse_duration(json_t *duration)
{
    if (json_is_number(duration))
        return round(json_number_value(duration) * 1e9);
    const char *text = json_text_at(duration, "");
    if (!text_starts_with(text, "PT") || !text[2])
        return -1;
    double seconds = 0;
    for (char *unit = (char *)text + 1; unit[1];) {
        const char *digits = unit + 1;
        double number = strtod(digits, &unit);
        if (unit == digits || !*unit || !strchr("HMS", *unit) || !isfinite(number))
            return -1;
        seconds += number * (*unit == 'H' ? 3600 : *unit == 'M' ? 60 : 1);
    }
    /* Spring reads the wall clock, which can step back. */
    return round(fmax(seconds, 0) * 1e9);
}

/* Other tags can hold messages and settings, so only these two name a step. */
static const char *subject_of(json_t *step)
{
    static const char *const keys[] = {"beanName", "postProcessor"};
    json_t *tags = json_at(step, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (text_index_of(json_text_at(json_array_get(tags, i), "key"), keys, COUNT_OF(keys)) >= 0)
            return json_text_at(json_array_get(tags, i), "value");
    return "";
}

/* An identity hash, as in Processor@6aaceffd or (inner bean)#6aaceffd, differs in every run. */
static size_t length_without_hash(const char *subject)
{
    enum { SHORTEST_HASH = 5 };
    size_t length = strlen(subject), digits = length;
    while (digits && isxdigit((unsigned char)subject[digits - 1]))
        digits--;
    return digits && length - digits >= SHORTEST_HASH && strchr("@#", subject[digits - 1]) ? digits - 1
                                                                                           : length;
}

static uint32_t frame_of_step(json_t *step, struct frame_table *frames)
{
    const char *subject = subject_of(step), *name = json_text_at(step, "name");
    char *spelling = *subject ? text_format("%.*s (%s)", (int)length_without_hash(subject), subject, name)
                              : memory_copy_string(name);
    uint32_t id = frame_table_add(frames, code_frame(spelling, strlen(spelling), FRAME_NATIVE));
    free(spelling);
    return id;
}

static int list_steps(json_t *events, step_list *steps, const char *path, struct error *err)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i), *step = json_at(event, "startupStep");
        double nanoseconds = parse_duration(json_at(event, "duration"));
        if (!json_is_number(json_at(step, "id")) || !*json_text_at(step, "name") || nanoseconds < 0)
            return error_set(err,
                             "%s: event %zu lacks an id, a name or a duration such as PT0.25S; save "
                             "/actuator/startup again, unedited",
                             path, i + 1);
        ARRAY_PUSH(*steps, (struct step){json_number_value(json_at(step, "id")), step, nanoseconds});
    }
    ARRAY_SORT(*steps, memory_compare_doubles);
    return 0;
}

/* Ids are given as steps start, so parents come first. NULL if it has none in the buffer. */
static struct step *parent_of(const step_list *steps, const struct step *step)
{
    json_t *id = json_at(step->json, "parentId");
    return json_is_number(id) ? bsearch(&(double){json_number_value(id)}, steps->items,
                                        (size_t)(step - steps->items), sizeof *step, memory_compare_doubles)
                              : NULL;
}

static void add_steps(step_list *steps, struct run_builder *run)
{
    ARRAY_EACH (step, *steps) {
        struct step *parent = parent_of(steps, step);
        step->stack = run_builder_call(run, parent ? parent->stack : EMPTY_STACK,
                                       frame_of_step(step->json, &run->recording->frames));
        run_builder_add(run, step->stack, step->nanoseconds);
        if (parent) /* children on several threads can take longer than it, and then it has no time of its own
                     */
            run_builder_add(run, parent->stack, -step->nanoseconds);
    }
}

/* A step is stored as it ends, so a full buffer has the first step, and lacks the outer ones that were still
 * open. */
static bool buffer_filled(const step_list *steps)
{
    bool lacks_parent = false;
    ARRAY_EACH (step, *steps) {
        const char *name = json_text_at(step->json, "name");
        if (text_starts_with(name, "spring.boot.application.") &&
            strstr("started ready running", strrchr(name, '.') + 1))
            return false;
        lacks_parent |= json_is_number(json_at(step->json, "parentId")) && !parent_of(steps, step);
    }
    return lacks_parent &&
           strcmp(json_text_at(steps->items->json, "name"), "spring.boot.application.starting") == 0;
}

static int read_steps(struct source *source, const struct read_options *options, struct recording *recording,
                      struct error *err)
{
    json_t *document = json_file_read(source, recording->path, err);
    step_list steps = {0};
    struct run_builder run;
    run_builder_init(&run, recording);
    int status =
        document ? list_steps(json_at(document, "timeline.events"), &steps, recording->path, err) : -1;
    if (status == 0) {
        add_steps(&steps, &run);
        bool filled = buffer_filled(&steps);
        if (filled)
            ARRAY_PUSH(recording->warnings,
                       text_format("%s: the buffer filled before the start ended, so steps are missing; give "
                                   "BufferingApplicationStartup more room",
                                   recording->path));
        status =
            run_builder_finish(&run, (struct run_header){MEASURE_STEPS, UNIT_NS, .cut_short = filled}, err);
    }
    if (status == 0 && !ARRAY_LAST(recording->runs).total)
        status = error_set(err,
                           "%s: there are no steps in it; a POST to /actuator/startup empties the buffer, so "
                           "use GET or keep the first answer",
                           recording->path);
    run_builder_free(&run);
    free(steps.items);
    json_decref(document);
    return status;
}

const struct reader steps_reader = {
    .signature = JSON_SIGNATURE("\"(springBootVersion|startupStep)\"\\s*:"),
    .read = read_steps,
};
