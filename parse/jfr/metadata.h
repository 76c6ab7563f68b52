/*
 * A chunk's description of its own types. Ids and layouts differ between writers and releases, so everything
 * is found by name.
 */
#pragma once

#include "base/intern.h"
#include "parse/jfr/input.h"

/* The fields that jflame reads. */
enum jfr_field_name {
    FIELD_ALLOCATION_SIZE,
    FIELD_COMPILE_COUNT,
    FIELD_COMPILE_LEVEL,
    FIELD_CPU_ELAPSED_SLICES,
    FIELD_CPU_QUOTA,
    FIELD_CPU_SLICE_PERIOD,
    FIELD_CPU_THROTTLED_SLICES,
    FIELD_CPU_THROTTLED_TIME,
    FIELD_DEFINED_CLASS,
    FIELD_DESCRIPTION,
    FIELD_DURATION,
    FIELD_EFFECTIVE_CPU_COUNT,
    FIELD_EVENT_THREAD,
    FIELD_FRAMES,
    FIELD_FULL_COUNT,
    FIELD_HW_THREADS,
    FIELD_ID,
    FIELD_JAVA_NAME,
    FIELD_JAVA_THREAD_ID,
    FIELD_JVM_ARGUMENTS,
    FIELD_JVM_NAME,
    FIELD_JVM_START_TIME,
    FIELD_JVM_VERSION,
    FIELD_KEY,
    FIELD_LOADED_CLASS,
    FIELD_LOADED_CLASS_COUNT,
    FIELD_LOST_SAMPLES,
    FIELD_MAX_SIZE,
    FIELD_METHOD,
    FIELD_MODULE,
    FIELD_MONITOR_CLASS,
    FIELD_NAME,
    FIELD_NOTIFIER,
    FIELD_OBJECT_CLASS,
    FIELD_OLD_COLLECTOR,
    FIELD_OS_NAME,
    FIELD_OS_THREAD_ID,
    FIELD_PACKAGE,
    FIELD_PARALLEL_GC_THREADS,
    FIELD_PARENT_THREAD,
    FIELD_PARKED_CLASS,
    FIELD_PID,
    FIELD_PREVIOUS_OWNER,
    FIELD_REASON,
    FIELD_SAMPLED_THREAD,
    FIELD_SAMPLES,
    FIELD_SAMPLING_PERIOD,
    FIELD_SIZE,
    FIELD_STACK_TRACE,
    FIELD_START_TIME,
    FIELD_STATE,
    FIELD_SUM_OF_PAUSES,
    FIELD_THREAD,
    FIELD_THREAD_COUNT,
    FIELD_TIMED_OUT,
    FIELD_TIMEOUT,
    FIELD_TIME_SPAN,
    FIELD_TLAB_SIZE,
    FIELD_TRUNCATED,
    FIELD_TYPE,
    FIELD_VALUE,
    FIELD_VIRTUAL,
    FIELD_WEIGHT,
    FIELD_NAME_COUNT
};

enum jfr_wire { WIRE_STRUCT, WIRE_VARINT, WIRE_BYTE, WIRE_FLOAT, WIRE_DOUBLE, WIRE_STRING };

/* A type may have more, but only these can be asked for. */
enum { JFR_MOST_FIELDS = 32 };

struct jfr_field {
    uint64_t type_id;
    const struct jfr_type *type;
    enum jfr_wire wire; /* of what is written: a pooled field is a varint, the key of a constant */
    bool pooled, array;
};

struct jfr_type {
    uint64_t id;
    const char *name;
    enum jfr_wire wire;
    ARRAY(struct jfr_field) fields;
    uint8_t positions[FIELD_NAME_COUNT]; /* in `fields`, from 1; 0 if the type has no such field */
    bool only_varints;                   /* as in a stack frame, which makes up most of a file */
};

struct jfr_metadata {
    struct intern strings;
    ARRAY(struct jfr_type) types; /* ordered by id */
};

/* Read a metadata event, after its size and type. The caller frees the metadata, even if the input fails. */
void jfr_metadata_read(struct jfr_metadata *metadata, struct jfr_input *input);
void jfr_metadata_free(struct jfr_metadata *metadata);

/* NULL if there is none. */
const struct jfr_type *jfr_type_of_id(const struct jfr_metadata *metadata, uint64_t id);
const struct jfr_type *jfr_type_named(const struct jfr_metadata *metadata, const char *name);
