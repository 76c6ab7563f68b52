/* How one side's JVM was set up, as far as its files say. */
#pragma once

#include "tree/facts.h"

enum setup_key {
    SETUP_JDK,
    SETUP_VM,
    SETUP_COLLECTOR,
    SETUP_HEAP,
    SETUP_CPUS,
    SETUP_CPU_LIMIT,
    SETUP_CDS,
    SETUP_AGENTS,
    SETUP_FLAGS,
    SETUP_JARS,
    SETUP_COUNT
};

extern const struct term setup_terms[SETUP_COUNT];

static inline bool setup_is_number(enum setup_key key)
{
    return key >= SETUP_HEAP && key <= SETUP_CPU_LIMIT;
}

static inline bool setup_is_list(enum setup_key key)
{
    return key >= SETUP_AGENTS;
}

struct setup_value {
    bool known;
    bool varies;       /* between the runs; this is the commonest */
    double number;     /* the heap is in bytes */
    string_list names; /* sorted, of a list; otherwise one, unless it is a number */
};

struct setup {
    struct setup_value of[SETUP_COUNT];
    enum cds cds, cds_asked; /* CDS_COUNT if unknown */
    bool cds_is_confirmed;   /* more than the options say so */
};

/* Jars are learnt from the class path, and from the classes that were loaded unless an archive hides that. */
enum jar_evidence { JARS_ON_CLASS_PATH = 1, JARS_LOADED = 2 };

unsigned setup_jar_evidence(const struct facts *facts);

/* With jars from that evidence alone. */
struct setup setup_from(const struct facts *facts, unsigned jar_evidence);

static inline struct setup setup_of(const struct facts *facts)
{
    return setup_from(facts, setup_jar_evidence(facts));
}

void setup_free(struct setup *setup);

/* 17 for 17.0.15, and 0 if it is unknown. */
int setup_jdk_release(const struct setup *setup);

/* The first flag that starts so, or NULL. */
const char *setup_flag(const struct setup *setup, const char *start);

bool setup_is_openj9(const struct setup *setup);
bool setup_has_java_agent(const struct setup *setup);

/* The jar that the application was started from, or NULL. */
const char *facts_main_jar(const struct facts *facts);
