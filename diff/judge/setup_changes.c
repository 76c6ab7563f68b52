#include "diff/judge/setup_changes.h"

#include <math.h>

#include "jvm/flags.h"

/* Collectors round the heap differently, and machines of one size differ in what the kernel keeps. */
static const double same_heap_share = 0.03;

static const char *main_jar(const struct facts *facts, const struct setup *setup)
{
    const string_list *jars = &setup->of[SETUP_JARS].names;
    return jars->count == 1 ? jars->items[0] : facts_main_jar(facts);
}

static name_pairs list_pairs(const string_list *before, const string_list *after)
{
    name_pairs pairs = {0};
    ARRAY_EACH (name, *before)
        ARRAY_PUSH(pairs, (struct name_pair){*name});
    ARRAY_EACH (name, *after)
        ARRAY_PUSH(pairs, (struct name_pair){.after = *name});
    return pairs;
}

static void drop_same(name_pairs *pairs)
{
    size_t kept = 0;
    ARRAY_EACH (pair, *pairs)
        if (!pair_is_same(*pair))
            pairs->items[kept++] = *pair;
    pairs->count = kept;
}

/* A VM that gives only its release, as 17, may be any 17.0.x. */
static bool is_vaguer(const struct facts *facts, const struct setup *own, const struct setup *other)
{
    return facts->statements.on[TOPIC_JDK].provenance == FROM_STACKS &&
           setup_jdk_release(own) == setup_jdk_release(other);
}

struct setup_changes setup_compare(const struct facts *before, const struct facts *after)
{
    unsigned evidence = setup_jar_evidence(before) & setup_jar_evidence(after);
    struct setup_changes changes = {setup_from(before, evidence), setup_from(after, evidence)};
    changes.main_jars =
        (struct name_pair){main_jar(before, &changes.before), main_jar(after, &changes.after)};
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        const struct setup_value *old = &changes.before.of[key], *new = &changes.after.of[key];
        if (!old->known || !new->known)
            continue;
        name_pairs *pairs = &changes.pairs[key];
        *pairs = list_pairs(&old->names, &new->names);
        if (key == SETUP_JARS)
            match_jars(pairs, changes.main_jars);
        else
            pairs_join(pairs, key == SETUP_FLAGS ? flag_stem : jar_stem);
        drop_same(pairs);
        changes.changed[key] = pairs->count || fabs(new->number - old->number) >
                                                   (key == SETUP_HEAP ? same_heap_share * old->number : 0);
    }
    changes.changed[SETUP_JDK] &= !is_vaguer(before, &changes.before, &changes.after) &&
                                  !is_vaguer(after, &changes.after, &changes.before);
    /* Without the options, an AOT cache looks like any archive of the application's. */
    if ((changes.before.cds_asked == CDS_COUNT || changes.after.cds_asked == CDS_COUNT) &&
        cds_is_own(changes.before.cds) && cds_is_own(changes.after.cds))
        changes.changed[SETUP_CDS] = false;
    return changes;
}

bool setup_is_main_jar(const struct setup_changes *changes, struct name_pair jar)
{
    return jar.before && jar.after && pair_is_same((struct name_pair){jar.after, changes->main_jars.after});
}

bool setup_is_upgrade(const struct setup_changes *changes)
{
    ARRAY_EACH (jar, changes->pairs[SETUP_JARS])
        if (jar->before && jar->after && !setup_is_main_jar(changes, *jar))
            return true;
    return changes->changed[SETUP_JDK];
}

void setup_changes_free(struct setup_changes *changes)
{
    setup_free(&changes->before);
    setup_free(&changes->after);
    for (enum setup_key key = 0; key < SETUP_COUNT; key++)
        free(changes->pairs[key].items);
}
