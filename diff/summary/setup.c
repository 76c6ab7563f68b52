#include "diff/summary/setup.h"

#include <math.h>

#include "jvm/jars.h"

const struct term setup_terms[SETUP_COUNT] = {
    [SETUP_JDK] = {"jdk", "JDK"},
    [SETUP_VM] = {"vm", "VM"},
    [SETUP_COLLECTOR] = {"collector", "collector"},
    [SETUP_HEAP] = {"heap", "heap limit"},
    [SETUP_CPUS] = {"cpus", "CPUs"},
    [SETUP_CPU_LIMIT] = {"cpu_limit", "CPU limit"},
    [SETUP_CDS] = {"cds", "class archive"},
    [SETUP_AGENTS] = {"agents", "agents"},
    [SETUP_FLAGS] = {"flags", "flags"},
    [SETUP_JARS] = {"jars", "jars"},
};

static struct setup_value stated(const struct facts *facts, enum topic topic)
{
    const char *usual = statements_usual(&facts->statements, topic);
    struct setup_value value = {usual != NULL, statements_count(&facts->statements, topic) > 1};
    for (size_t length; usual && *usual; usual += length + (usual[length] != '\0')) {
        length = strcspn(usual, "\n");
        ARRAY_PUSH(value.names, text_format("%.*s", (int)length, usual));
    }
    return value;
}

static struct setup_value stated_heap(const struct facts *facts)
{
    const char *usual = statements_usual(&facts->statements, TOPIC_HEAP);
    return (struct setup_value){usual != NULL, statements_count(&facts->statements, TOPIC_HEAP) > 1,
                                usual ? ldexp(strtod(usual, NULL), 20) : 0};
}

/* By Boyer and Moore's vote, the value of most runs if there is one. */
static struct setup_value observed(const struct facts *facts, enum fact fact)
{
    struct setup_value value = {facts_know(facts, fact)};
    int lead = 0;
    ARRAY_EACH (run, facts->of[fact].runs) {
        value.varies |= *run != facts->of[fact].runs.items[0];
        value.number = lead ? value.number : *run;
        lead += *run == value.number ? 1 : -1;
    }
    return value;
}

static enum cds stated_cds(const struct facts *facts, enum topic topic)
{
    const char *usual = statements_usual(&facts->statements, topic);
    return usual ? text_index_of(usual, cds_keys, CDS_COUNT) : CDS_COUNT;
}

static enum cds conclude_cds(const struct facts *facts, enum cds asked, enum cds said, enum cds used)
{
    bool has_own = cds_is_own(asked);
    /* A recorder can make the JVM give up an archive that the timed starts had. */
    bool timed_starts_share = facts->of[FACT_CLASSES_FROM_CDS].provenance == FROM_RECORD &&
                              facts_value(facts, FACT_CLASSES_FROM_CDS);
    if (used == CDS_APPLICATION || (used == CDS_OFF && timed_starts_share))
        return has_own ? asked : used == CDS_OFF ? CDS_DEFAULT : used;
    if (said == CDS_REJECTED || (has_own && (used != CDS_COUNT || said == CDS_OFF)))
        return CDS_REJECTED;
    return used != CDS_COUNT ? used : has_own || said == CDS_COUNT ? asked : said;
}

static void settle_cds(struct setup *setup, const struct facts *facts)
{
    enum cds said = stated_cds(facts, TOPIC_CDS_SAID), used = stated_cds(facts, TOPIC_CDS_USED);
    setup->cds_asked = stated_cds(facts, TOPIC_CDS_ASKED);
    setup->cds = conclude_cds(facts, setup->cds_asked, said, used);
    /* A JVM that rejects the upper layer of an archive still says that it shares classes. */
    setup->cds_is_confirmed = used != CDS_COUNT || (said != CDS_COUNT && setup->cds != CDS_APPLICATION);
    struct setup_value *value = &setup->of[SETUP_CDS];
    value->known = setup->cds != CDS_COUNT;
    for (enum topic topic = TOPIC_CDS_ASKED; topic <= TOPIC_CDS_USED; topic++)
        value->varies |= statements_count(&facts->statements, topic) > 1;
    if (value->known)
        ARRAY_PUSH(value->names, memory_copy_string(cds_keys[setup->cds]));
}

static bool is_agent(const struct facts *facts, const char *jar)
{
    const char *agents = statements_usual(&facts->statements, TOPIC_AGENTS);
    for (const char *at = agents; at && *at; at = strchr(at, '\n') + 1)
        if (text_starts_with(at, jar) && at[strlen(jar)] == '\n')
            return true;
    return false;
}

/* JDK 8 keeps its own classes in a jar. */
static bool is_library(const struct facts *facts, const char *source)
{
    return is_jar(source) && strcmp(source, "rt.jar") != 0 && !is_agent(facts, source);
}

unsigned setup_jar_evidence(const struct facts *facts)
{
    bool shows_jars =
        facts->classes.provenance == FROM_LOG &&
        !name_counts_of(&facts->statements.on[TOPIC_CDS_USED].values, cds_keys[CDS_APPLICATION]);
    return (statements_count(&facts->statements, TOPIC_CLASS_PATH) ? JARS_ON_CLASS_PATH : 0) |
           (shows_jars ? JARS_LOADED : 0);
}

static struct setup_value gather_jars(const struct facts *facts, unsigned evidence)
{
    struct setup_value jars = {0};
    if (evidence & JARS_ON_CLASS_PATH)
        jars = stated(facts, TOPIC_CLASS_PATH);
    ARRAY_EACH (source, facts->classes.sources.counts)
        if (evidence & JARS_LOADED && is_library(facts, source->name))
            ARRAY_PUSH(jars.names, memory_copy_string(source->name));
    jars.known = evidence;
    string_list_sort(&jars.names);
    return jars;
}

struct setup setup_from(const struct facts *facts, unsigned jar_evidence)
{
    struct setup setup = {{
        [SETUP_JDK] = stated(facts, TOPIC_JDK),
        [SETUP_VM] = stated(facts, TOPIC_VM),
        [SETUP_COLLECTOR] = stated(facts, TOPIC_COLLECTOR),
        [SETUP_HEAP] = stated_heap(facts),
        [SETUP_CPUS] = observed(facts, FACT_CPUS_SEEN),
        [SETUP_CPU_LIMIT] = observed(facts, FACT_CPU_LIMIT),
        [SETUP_AGENTS] = stated(facts, TOPIC_AGENTS),
        [SETUP_FLAGS] = stated(facts, TOPIC_FLAGS),
        [SETUP_JARS] = gather_jars(facts, jar_evidence),
    }};
    settle_cds(&setup, facts);
    return setup;
}

void setup_free(struct setup *setup)
{
    for (enum setup_key key = 0; key < SETUP_COUNT; key++)
        string_list_free(&setup->of[key].names);
}

int setup_jdk_release(const struct setup *setup)
{
    const string_list *names = &setup->of[SETUP_JDK].names;
    return names->count ? (int)strtol(names->items[0], NULL, 10) : 0;
}

const char *setup_flag(const struct setup *setup, const char *start)
{
    ARRAY_EACH (flag, setup->of[SETUP_FLAGS].names)
        if (text_starts_with(*flag, start))
            return *flag;
    return NULL;
}

bool setup_is_openj9(const struct setup *setup)
{
    const string_list *names = &setup->of[SETUP_VM].names;
    return names->count && strstr(names->items[0], "J9");
}

bool setup_has_java_agent(const struct setup *setup)
{
    ARRAY_EACH (agent, setup->of[SETUP_AGENTS].names)
        if (is_jar(*agent))
            return true;
    return false;
}

const char *facts_main_jar(const struct facts *facts)
{
    ARRAY_EACH (source, facts->classes.sources.counts) {
        if (strcmp(source->name, SOURCE_FOLDERS) == 0)
            break;
        if (is_library(facts, source->name))
            return setup_jar_evidence(facts) & JARS_LOADED ? source->name : NULL;
    }
    return NULL;
}
