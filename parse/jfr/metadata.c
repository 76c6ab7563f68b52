#include "parse/jfr/metadata.h"

#include "parse/jfr/strings.h"
#include "tree/limits.h"

static const char *const field_names[FIELD_NAME_COUNT] = {
    [FIELD_ALLOCATION_SIZE] = "allocationSize",
    [FIELD_COMPILE_COUNT] = "compileCount",
    [FIELD_COMPILE_LEVEL] = "compileLevel",
    [FIELD_CPU_ELAPSED_SLICES] = "cpuElapsedSlices",
    [FIELD_CPU_QUOTA] = "cpuQuota",
    [FIELD_CPU_SLICE_PERIOD] = "cpuSlicePeriod",
    [FIELD_CPU_THROTTLED_SLICES] = "cpuThrottledSlices",
    [FIELD_CPU_THROTTLED_TIME] = "cpuThrottledTime",
    [FIELD_DEFINED_CLASS] = "definedClass",
    [FIELD_DESCRIPTION] = "description",
    [FIELD_DURATION] = "duration",
    [FIELD_EFFECTIVE_CPU_COUNT] = "effectiveCpuCount",
    [FIELD_EVENT_THREAD] = "eventThread",
    [FIELD_FRAMES] = "frames",
    [FIELD_FULL_COUNT] = "fullCount",
    [FIELD_HW_THREADS] = "hwThreads",
    [FIELD_ID] = "id",
    [FIELD_JAVA_NAME] = "javaName",
    [FIELD_JAVA_THREAD_ID] = "javaThreadId",
    [FIELD_JVM_ARGUMENTS] = "jvmArguments",
    [FIELD_JVM_NAME] = "jvmName",
    [FIELD_JVM_START_TIME] = "jvmStartTime",
    [FIELD_JVM_VERSION] = "jvmVersion",
    [FIELD_KEY] = "key",
    [FIELD_LOADED_CLASS] = "loadedClass",
    [FIELD_LOADED_CLASS_COUNT] = "loadedClassCount",
    [FIELD_LOST_SAMPLES] = "lostSamples",
    [FIELD_MAX_SIZE] = "maxSize",
    [FIELD_METHOD] = "method",
    [FIELD_MODULE] = "module",
    [FIELD_MONITOR_CLASS] = "monitorClass",
    [FIELD_NAME] = "name",
    [FIELD_NOTIFIER] = "notifier",
    [FIELD_OBJECT_CLASS] = "objectClass",
    [FIELD_OLD_COLLECTOR] = "oldCollector",
    [FIELD_OS_NAME] = "osName",
    [FIELD_OS_THREAD_ID] = "osThreadId",
    [FIELD_PACKAGE] = "package",
    [FIELD_PARALLEL_GC_THREADS] = "parallelGCThreads",
    [FIELD_PARENT_THREAD] = "parentThread",
    [FIELD_PARKED_CLASS] = "parkedClass",
    [FIELD_PID] = "pid",
    [FIELD_PREVIOUS_OWNER] = "previousOwner",
    [FIELD_REASON] = "reason",
    [FIELD_SAMPLED_THREAD] = "sampledThread",
    [FIELD_SAMPLES] = "samples",
    [FIELD_SAMPLING_PERIOD] = "samplingPeriod",
    [FIELD_SIZE] = "size",
    [FIELD_STACK_TRACE] = "stackTrace",
    [FIELD_START_TIME] = "startTime",
    [FIELD_STATE] = "state",
    [FIELD_SUM_OF_PAUSES] = "sumOfPauses",
    [FIELD_THREAD] = "thread",
    [FIELD_THREAD_COUNT] = "threadCount",
    [FIELD_TIMED_OUT] = "timedOut",
    [FIELD_TIMEOUT] = "timeout",
    [FIELD_TIME_SPAN] = "timeSpan",
    [FIELD_TLAB_SIZE] = "tlabSize",
    [FIELD_TRUNCATED] = "truncated",
    [FIELD_TYPE] = "type",
    [FIELD_VALUE] = "value",
    [FIELD_VIRTUAL] = "virtual",
    [FIELD_WEIGHT] = "weight",
};

static const struct {
    const char *name;
    enum jfr_wire wire;
} primitives[] = {
    {"boolean", WIRE_BYTE}, {"byte", WIRE_BYTE},     {"char", WIRE_VARINT},
    {"short", WIRE_VARINT}, {"int", WIRE_VARINT},    {"long", WIRE_VARINT},
    {"float", WIRE_FLOAT},  {"double", WIRE_DOUBLE}, {"java.lang.String", WIRE_STRING},
};

enum attribute {
    ATTRIBUTE_NAME,
    ATTRIBUTE_ID,
    ATTRIBUTE_CLASS,
    ATTRIBUTE_POOLED,
    ATTRIBUTE_DIMENSION,
    ATTRIBUTE_COUNT
};

typedef ARRAY(const char *) string_table;

static const char *read_reference(struct jfr_input *input, const string_table *table)
{
    uint64_t index = jfr_varint(input);
    if (index < table->count)
        return table->items[index];
    jfr_fail(input);
    return "";
}

static void add_type(struct jfr_metadata *metadata, const char *const *attributes)
{
    struct jfr_type type = {strtoull(attributes[ATTRIBUTE_ID], NULL, 10), attributes[ATTRIBUTE_NAME]};
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (strcmp(type.name, primitives[i].name) == 0)
            type.wire = primitives[i].wire;
    ARRAY_PUSH(metadata->types, type);
}

static void add_field(struct jfr_type *type, const char *const *attributes)
{
    ARRAY_PUSH(type->fields, (struct jfr_field){.type_id = strtoull(attributes[ATTRIBUTE_CLASS], NULL, 10),
                                                .pooled = strcmp(attributes[ATTRIBUTE_POOLED], "true") == 0,
                                                .array = strcmp(attributes[ATTRIBUTE_DIMENSION], "1") == 0});
    int name = text_index_of(attributes[ATTRIBUTE_NAME], field_names, FIELD_NAME_COUNT);
    if (name >= 0 && type->fields.count <= JFR_MOST_FIELDS)
        type->positions[name] = (uint8_t)type->fields.count;
}

/* The elements form a tree, written parents first, so a field belongs to the last class before it. */
static void read_elements(struct jfr_metadata *metadata, struct jfr_input *input, const string_table *table)
{
    static const char *const names[ATTRIBUTE_COUNT] = {"name", "id", "class", "constantPool", "dimension"};
    for (size_t pending = 1; pending && !input->failed; pending += jfr_count(input) - 1) {
        const char *element = read_reference(input, table),
                   *attributes[ATTRIBUTE_COUNT] = {"", "", "", "", ""};
        for (size_t left = jfr_count(input); left; left--) {
            int attribute = text_index_of(read_reference(input, table), names, ATTRIBUTE_COUNT);
            const char *value = read_reference(input, table);
            if (attribute >= 0)
                attributes[attribute] = value;
        }
        if (strcmp(element, "class") == 0)
            add_type(metadata, attributes);
        else if (strcmp(element, "field") == 0 && metadata->types.count)
            add_field(&ARRAY_LAST(metadata->types), attributes);
    }
}

static int compare_types(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void link_fields(struct jfr_metadata *metadata, struct jfr_input *input)
{
    ARRAY_SORT(metadata->types, compare_types);
    ARRAY_EACH (type, metadata->types) {
        type->only_varints = type->wire == WIRE_STRUCT && type->fields.count;
        ARRAY_EACH (field, type->fields) {
            field->type = jfr_type_of_id(metadata, field->type_id);
            if (!field->type) {
                jfr_fail(input);
                return;
            }
            field->wire = field->pooled ? WIRE_VARINT : field->type->wire;
            type->only_varints &= field->wire == WIRE_VARINT && !field->array;
        }
    }
}

void jfr_metadata_read(struct jfr_metadata *metadata, struct jfr_input *input)
{
    enum { TIME_DURATION_AND_ID = 3 };
    intern_init(&metadata->strings);
    if (jfr_left(input) > LIMIT_JFR_METADATA_BYTES)
        jfr_fail(input);
    for (int i = 0; i < TIME_DURATION_AND_ID; i++)
        jfr_varint(input);
    string_table table = {0};
    struct text string = {0};
    for (size_t left = jfr_count(input); left; left--) {
        text_truncate(&string, 0);
        jfr_read_string(input, &string);
        uint32_t id = intern_add(&metadata->strings, string.data, string.length);
        ARRAY_PUSH(table, intern_text(&metadata->strings, id));
    }
    read_elements(metadata, input, &table);
    link_fields(metadata, input);
    free(string.data);
    free(table.items);
}

void jfr_metadata_free(struct jfr_metadata *metadata)
{
    ARRAY_EACH (type, metadata->types)
        free(type->fields.items);
    free(metadata->types.items);
    intern_free(&metadata->strings);
}

const struct jfr_type *jfr_type_of_id(const struct jfr_metadata *metadata, uint64_t id)
{
    return metadata->types.count ? bsearch(&id, metadata->types.items, metadata->types.count,
                                           sizeof *metadata->types.items, compare_types)
                                 : NULL;
}

const struct jfr_type *jfr_type_named(const struct jfr_metadata *metadata, const char *name)
{
    ARRAY_EACH (type, metadata->types)
        if (strcmp(type->name, name) == 0)
            return type;
    return NULL;
}
