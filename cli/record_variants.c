#include "cli/record_variants.h"

#include <ctype.h>
#include <math.h>

#include "base/pipeline.h"
#include "base/platform.h"

/* The kernel allows no quota under a millisecond in its period of 100. */
static const struct option_row limit_row = {"cpu-limit", .least = 0.01, .most = 1024};

/* A new string, or NULL. A label is posted, so it takes nothing else from a command, which may hold secrets.
 */
static char *name_of_jar(const char *command)
{
    const char *option = strstr(command, " -jar "), *end = option ? strstr(option, ".jar") : NULL,
               *name = end;
    while (name && (isalnum((unsigned char)name[-1]) || strchr("._-", name[-1])))
        name--;
    bool is_whole = name && isalnum((unsigned char)*name) && strchr(" /'\"", name[-1]);
    return is_whole ? text_format("%.*s", (int)(end - name), name) : NULL;
}

static bool labels_are_distinct(const variant_list *variants)
{
    ARRAY_EACH (variant, *variants)
        for (const struct variant *other = variants->items; other <= variant; other++)
            if (!variant->label || (other < variant && strcmp(other->label, variant->label) == 0))
                return false;
    return true;
}

static void relabel(struct variant *variant, char *label)
{
    free(variant->label);
    variant->label = label;
}

static char *copy_if_given(const char *text)
{
    return text ? memory_copy_string(text) : NULL;
}

static void add_commands(variant_list *variants, const argument_list *commands,
                         const struct record_settings *own)
{
    ARRAY_EACH (command, *commands)
        ARRAY_PUSH(*variants, (struct variant){name_of_jar(*command), memory_copy_string(*command),
                                               copy_if_given(own->ready), copy_if_given(own->prepare),
                                               copy_if_given(own->warm_up), copy_if_given(own->load)});
    if (labels_are_distinct(variants))
        return;
    for (size_t i = 0; i < variants->count; i++)
        relabel(&variants->items[i],
                variants->count > MAX_SIDES
                    ? text_format("command-%zu", i + 1)
                    : memory_copy_string(variants->count > 1 ? side_name((int)i) : "start"));
}

enum dimension { BY_CPUS, BY_LIMIT, BY_NAME };

/* Returns what the value adds to a label, or NULL. */
static char *apply_value(struct variant *variant, enum dimension dimension, const char *name,
                         const char *value, struct error *err)
{
    struct option_row cpus_row = {"cpus", .least = 1, .most = cores_usable()};
    if (dimension == BY_CPUS)
        return whole_type.read(&cpus_row, &variant->cpus, value, err) < 0
                   ? NULL
                   : text_format("%dcpu", variant->cpus);
    if (dimension == BY_LIMIT)
        return number_type.read(&limit_row, &variant->cpu_limit, value, err) < 0
                   ? NULL
                   : text_format("limit-%g", variant->cpu_limit);
    return text_format("%s=%s", name, value);
}

/* Each variant becomes one for each value. {NAME} takes the value, also as {cpus} and {cpu-limit}. */
static int multiply(variant_list *variants, enum dimension dimension, const char *name, const char *values,
                    struct error *err)
{
    variant_list former = *variants;
    *variants = (variant_list){0};
    bool failed = false, varies = strchr(values, ',');
    ARRAY_EACH (variant, former) {
        char *list = memory_copy_string(values), *rest = list;
        for (const char *value; !failed && (value = strsep(&rest, ","));) {
            ARRAY_PUSH(*variants, variant_fill(variant, name, value));
            char *part = apply_value(&ARRAY_LAST(*variants), dimension, name, value, err);
            failed = !part;
            if (part && varies)
                relabel(&ARRAY_LAST(*variants), former.count > 1 ? text_format("%s-%s", variant->label, part)
                                                                 : memory_copy_string(part));
            free(part);
        }
        free(list);
    }
    variant_list_free(&former);
    return failed ? -1 : 0;
}

static int vary(variant_list *variants, const char *option, struct error *err)
{
    char *name = text_format("%.*s", (int)strcspn(option, "="), option);
    bool is_used = false;
    ARRAY_EACH (variant, *variants)
        is_used |= variant_mentions(variant, name);
    int status = !isalpha((unsigned char)*name) || !option[strlen(name)]
                     ? error_set(err, "--vary %s: expected a name and its values, as in n=0,250,500", option)
                 : is_used ? multiply(variants, BY_NAME, name, option + strlen(name) + 1, err)
                           : error_set(err, "--vary %s: no command has {%s}, so the sides would be the same",
                                       option, name);
    free(name);
    return status;
}

static int apply_labels(variant_list *variants, const argument_list *labels, struct error *err)
{
    if (labels->count > variants->count)
        return error_set(err, "there are more labels than sides; give --label once for each side");
    for (size_t i = 0; i < labels->count; i++) {
        if (!*labels->items[i] || *labels->items[i] == '.')
            return error_set(err, "--label '%s': a label names a folder, so begin it with a letter",
                             labels->items[i]);
        relabel(&variants->items[i], memory_copy_string(labels->items[i]));
    }
    return labels_are_distinct(variants)
               ? 0
               : error_set(err, "two sides have one name; give each its own --label");
}

int check_lockstep(const variant_list *variants, const struct record_settings *own, struct error *err)
{
    if (variants->count < MAX_SIDES)
        return error_set(err, "--lockstep needs two sides to take turns; give a second command");
    if (own->cpu_limits)
        return error_set(err, "--lockstep cannot go with --cpu-limit, since a quota would refill during the "
                              "other side's turns; leave one out");
    if (own->load)
        return error_set(
            err, "--lockstep sharpens the time to Ready, and --load measures what follows it; leave one out");
    ARRAY_EACH (variant, *variants) {
        const char *ready = variant->ready;
        bool has_port = ready && (text_starts_with(ready, "tcp:") || text_starts_with(ready, "http"));
        if (has_port && !strstr(ready, "{port}") && variant > variants->items && variant[-1].ready &&
            strcmp(ready, variant[-1].ready) == 0)
            return error_set(
                err, "--lockstep runs the sides at once, so they cannot share a port; write {port} in "
                     "the commands and in --ready");
    }
    return 0;
}

int make_variants(variant_list *variants, const struct settings *settings, const struct record_settings *own,
                  struct error *err)
{
    if (!settings->arguments.count)
        return error_set(
            err, "record needs a command, in quotes: jflame record 'java -jar old.jar' 'java -jar new.jar'");
    if (own->warm_up && !own->load)
        return error_set(err, "--warm-up needs --load, the command to profile after it");
    if (own->into && !*own->into)
        return error_set(err, "--into needs a folder's name");
    add_commands(variants, &settings->arguments, own);
    if ((own->cpus && multiply(variants, BY_CPUS, "cpus", own->cpus, err) < 0) ||
        (own->cpu_limits && multiply(variants, BY_LIMIT, "cpu-limit", own->cpu_limits, err) < 0))
        return -1;
    ARRAY_EACH (option, own->varied)
        if (vary(variants, *option, err) < 0)
            return -1;
    if (variants->count == 1 && settings->result.limits.count)
        return error_set(err, "--fail-over needs two sides to compare; give a second command");
    return own->lockstep && check_lockstep(variants, own, err) < 0
               ? -1
               : apply_labels(variants, &settings->labels, err);
}
