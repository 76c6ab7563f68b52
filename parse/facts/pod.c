/* `kubectl get pod -o json` or `-o yaml`, or a list of pods. Only the times and the CPU limit are taken: a
 * spec holds secrets. */
#include <math.h>

#include "base/text.h"
#include "base/timestamp.h"
#include "parse/formats.h"
#include "parse/json_file.h"
#include "parse/yaml_file.h"

static json_t *find_by(json_t *array, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (strcmp(json_text_at(json_array_get(array, i), key), value) == 0)
            return json_array_get(array, i);
    return NULL;
}

/* The same choice as kubectl's, except that it would take the first of several. */
static json_t *choose_container(json_t *pod, const char *wanted, const char *path, struct error *err)
{
    json_t *statuses = json_at(pod, "status.containerStatuses");
    if (!wanted)
        wanted = json_string_value(
            json_object_get(json_at(pod, "metadata.annotations"), "kubectl.kubernetes.io/default-container"));
    json_t *chosen = wanted ? find_by(statuses, "name", wanted) : NULL;
    if (!wanted && json_array_size(statuses) == 1)
        chosen = json_array_get(statuses, 0);
    if (chosen)
        return chosen;
    struct text names = {0};
    for (size_t i = 0; i < json_array_size(statuses); i++)
        text_printf(&names, "%s%s", i ? ", " : "", json_text_at(json_array_get(statuses, i), "name"));
    error_set(err, "%s: the pod's containers are %s; name the JVM's with --container", path, names.data);
    free(names.data);
    return NULL;
}

/* The status has the limit in force, which differs from the spec's while a resize is pending. */
static double limit_of(json_t *status, json_t *spec)
{
    json_t *limit = json_at(status, "resources.limits.cpu");
    if (!limit)
        limit = json_at(spec, "resources.limits.cpu");
    char *suffix;
    double cpus = json_number_value(limit) + strtod(json_text_at(limit, ""), &suffix);
    return cpus > 0 && !*suffix ? cpus : cpus > 0 && strcmp(suffix, "m") == 0 ? cpus / 1000 : INFINITY;
}

/* The pod as a whole may have a limit too, and the lower one holds. */
static void observe_limit(json_t *pod, json_t *status, struct facts *facts)
{
    json_t *spec = find_by(json_at(pod, "spec.containers"), "name", json_text_at(status, "name"));
    facts_observe(facts, FACT_CPU_LIMIT, FROM_POD,
                  fmin(limit_of(status, spec), limit_of(json_at(pod, "status"), json_at(pod, "spec"))));
}

static int read_one_pod(json_t *pod, const char *container, struct recording *recording, struct error *err)
{
    json_t *status = NULL, *ready = find_by(json_at(pod, "status.conditions"), "type", "Ready");
    if (json_array_size(json_at(pod, "status.containerStatuses")) &&
        !(status = choose_container(pod, container, recording->path, err)))
        return -1;
    observe_limit(pod, status, &recording->facts);
    double started_at, ready_at;
    if (strcmp(json_text_at(ready, "status"), "True") == 0 &&
        timestamp_parse(json_text_at(status, "state.running.startedAt"), &started_at) &&
        timestamp_parse(json_text_at(ready, "lastTransitionTime"), &ready_at) && ready_at >= started_at) {
        facts_observe(&recording->facts, FACT_READY_SECONDS, FROM_POD, ready_at - started_at);
        return 0;
    }
    recording->never_ready = true;
    ARRAY_PUSH(
        recording->warnings,
        text_format("%s: a pod was not running and Ready when it was saved, so it gives no time to Ready; "
                    "save it after `kubectl wait --for=condition=Ready`",
                    recording->path));
    return 0;
}

static int read_document(json_t *document, const char *container, struct recording *recording,
                         struct error *err)
{
    json_t *items = json_at(document, "items");
    int status = 0;
    for (size_t i = 0; status == 0 && i < (items ? json_array_size(items) : 1); i++) {
        json_t *item = items ? json_array_get(items, i) : document;
        if (strcmp(json_text_at(item, "kind"), "Pod") == 0)
            status = read_one_pod(item, container, recording, err);
    }
    return status;
}

static int read_json(struct source *source, const struct read_options *options, struct recording *recording,
                     struct error *err)
{
    json_t *document = json_file_read(source, recording->path, err);
    int status = document ? read_document(document, options->container, recording, err) : -1;
    json_decref(document);
    return status;
}

static int read_yaml(struct source *source, const struct read_options *options, struct recording *recording,
                     struct error *err)
{
    json_t *documents = yaml_file_read(source, recording->path, err);
    int status = documents ? 0 : -1;
    for (size_t i = 0; status == 0 && i < json_array_size(documents); i++)
        status = read_document(json_array_get(documents, i), options->container, recording, err);
    json_decref(documents);
    return status;
}

const struct reader pod_reader = {
    .signature = JSON_SIGNATURE("\"kind\"\\s*:\\s*\"Pod\""),
    .read = read_json,
};

/* A manifest has no status, and says nothing of a start. */
const struct reader yaml_pod_reader = {
    .signature = "\\A(?:\\s*+(?:#.*|---))*+\\s*+\\w+:\\s(?s:.*?)^[ -]*kind: [\"']?Pod[\"']? "
                 "*$(*COMMIT)(?s:.*?)^ *status: *$",
    .read = read_yaml,
};
