#include "diff/match/renames.h"

#include <math.h>

#include "jvm/spelling.h"

/* Of the lighter frame, this much must go to callees that the heavier has too. Sampling spoils the rest. */
static const double common_share = 0.4;

/* Many classes have an `init`, so two such are one only if their weights are within this factor. */
static const double namesake_factor = 2;

/* What two names have in common, from the surest. All but the first two need like callees as well. */
enum kinship {
    KIN_BUT_FOR_PACKAGE,
    KIN_BUT_FOR_DIGITS,
    KIN_BY_CLASS,
    KIN_BY_METHOD,
    KIN_BY_CALLEE,
    KIN_BY_CALLER,
    KINSHIPS
};

/* In place of a callee: the frame's own time, with native code; and any callee that only its side has. */
enum { OWN_TIME = -1, LONE_CALLEE = -2 };

struct use {
    uint32_t name;
    int64_t callee;
    float weight;
};

struct suitor {
    uint32_t name, caller, depth; /* the latter two at its heaviest node; the caller is the last shared one */
    const char *text;
    int side;
    float weight, heaviest;
    size_t first_use, end_use;
    uint32_t key;
};

struct matcher {
    const struct census *census;
    const struct catalog *catalog;
    struct matches *matches;
    ARRAY(struct suitor) suitors;
    ARRAY(struct use) uses; /* by name and callee */
    struct intern prefixes; /* an old one, a NUL and the new one */
    bool any;
};

static int compare_uses(const void *left, const void *right)
{
    const struct use *a = left, *b = right;
    return a->name != b->name ? memory_compare_ids(a, b) : (a->callee > b->callee) - (a->callee < b->callee);
}

static void add_uses(struct matcher *matcher, uint32_t node)
{
    const struct census *census = matcher->census;
    const struct node *nodes = census->tree->nodes.items;
    float own = census_both(census->nodes[node]);
    for (uint32_t child = nodes[node].first_child; child; child = nodes[child].next_sibling) {
        uint32_t callee = nodes[child].name;
        if (matcher->catalog->names.items[callee].origin == ORIGIN_NATIVE)
            continue;
        own -= census_both(census->nodes[child]);
        ARRAY_PUSH(matcher->uses,
                   (struct use){nodes[node].name,
                                census_side(census, callee) < 0 ? (int64_t)callee : LONE_CALLEE,
                                census_both(census->nodes[child])});
    }
    ARRAY_PUSH(matcher->uses, (struct use){nodes[node].name, OWN_TIME, own});
}

static void sum_uses(struct matcher *matcher)
{
    ARRAY_SORT(matcher->uses, compare_uses);
    size_t kept = 0;
    struct suitor *suitor = matcher->suitors.items;
    ARRAY_EACH (use, matcher->uses) {
        if (kept && !compare_uses(use, &matcher->uses.items[kept - 1])) {
            matcher->uses.items[kept - 1].weight += use->weight;
            continue;
        }
        while (suitor->name != use->name)
            (++suitor)->first_use = kept;
        matcher->uses.items[kept++] = *use;
        suitor->end_use = kept;
    }
}

static void describe_suitors(struct matcher *matcher)
{
    const struct census *census = matcher->census;
    const struct tree *tree = census->tree;
    struct place {
        uint32_t caller, depth;
    } *places = memory_zeroed(tree->nodes.count, sizeof *places);
    for (uint32_t node = 1; node < tree->nodes.count; node++) {
        const struct node *at = &tree->nodes.items[node];
        if (!matcher->matches->standings[at->name])
            continue;
        uint32_t caller = tree->nodes.items[at->parent].name;
        places[node] = matcher->matches->standings[caller] ? places[at->parent] : (struct place){caller};
        places[node].depth++;
        struct suitor *suitor = bsearch(&at->name, matcher->suitors.items, matcher->suitors.count,
                                        sizeof *suitor, memory_compare_ids);
        if (!suitor)
            continue;
        if (census_both(census->nodes[node]) > suitor->heaviest) {
            suitor->heaviest = census_both(census->nodes[node]);
            suitor->caller = places[node].caller;
            suitor->depth = places[node].depth;
        }
        add_uses(matcher, node);
    }
    free(places);
    sum_uses(matcher);
}

/* Unrelated methods call the same JDK, so that says something only of the JDK's own. */
static int64_t telling_callee(const struct matcher *matcher, const struct suitor *suitor)
{
    const struct use *best = &matcher->uses.items[suitor->first_use];
    for (const struct use *use = best; use < matcher->uses.items + suitor->end_use; use++)
        best = use->weight > best->weight ? use : best;
    const struct name *names = matcher->catalog->names.items;
    return best->callee >= 0 &&
                   (names[best->callee].origin > ORIGIN_JDK || names[suitor->name].origin == ORIGIN_JDK)
               ? best->callee
               : -1;
}

/* Empty if the frame can have no such kin. Outside Java, digits are chance only in a line number. */
static void spell_key(struct text *key, const struct matcher *matcher, const struct suitor *suitor,
                      enum kinship kinship)
{
    const char *name = suitor->text;
    bool java = matcher->catalog->names.items[suitor->name].java;
    struct name_parts parts = name_split(name, java);
    text_truncate(key, 0);
    if (kinship == KIN_BUT_FOR_PACKAGE && java)
        text_add(key, name + parts.type, parts.signature - parts.type);
    if (kinship == KIN_BUT_FOR_DIGITS && (java || strchr(name, ':')))
        text_add_without_digits(key, name, strlen(name));
    if (kinship == KIN_BY_CLASS && java)
        text_add_without_digits(key, name + parts.type, parts.method - parts.type);
    int64_t callee = kinship == KIN_BY_CALLEE ? telling_callee(matcher, suitor) : -1;
    if (kinship == KIN_BY_CALLEE ? callee >= 0 : kinship >= KIN_BY_METHOD && java)
        text_add(key, (const char *)(int64_t[]){suitor->caller, callee}, sizeof(int64_t[2]));
    if (kinship == KIN_BY_METHOD && java)
        text_put(key, name + parts.method);
}

static bool do_the_same(const struct matcher *matcher, const struct suitor *old, const struct suitor *new,
                        enum kinship kinship)
{
    double common = 0, lighter = fminf(old->weight, new->weight);
    size_t callees = 0;
    for (size_t i = old->first_use, j = new->first_use; i < old->end_use &&j < new->end_use;) {
        const struct use *a = &matcher->uses.items[i], *b = &matcher->uses.items[j];
        bool is_common = a->callee == b->callee && (kinship != KIN_BY_CALLER || a->callee >= 0);
        common += is_common ? fminf(a->weight, b->weight) : 0;
        callees += is_common;
        i += a->callee <= b->callee;
        j += a->callee >= b->callee;
    }
    /* With nothing but a caller in common, one callee could be chance. */
    if (kinship == KIN_BY_CALLER && callees < 2)
        return false;
    return kinship <= KIN_BUT_FOR_DIGITS ||
           (common >= common_share * lighter &&
            (kinship != KIN_BY_METHOD || fmaxf(old->weight, new->weight) <= namesake_factor * lighter));
}

static void pair(struct matcher *matcher, uint32_t old, uint32_t new)
{
    matcher->matches->names[old] = new;
    matcher->matches->standings[old] = matcher->matches->standings[new] = STANDING_SHARED;
    matcher->any = true;
}

/* A package or a class that was renamed takes its small methods along. */
static void learn_prefix(struct matcher *matcher, const char *old, const char *new, struct text *key)
{
    enum { MOST_PREFIXES = 32 }; /* each costs a pass over the names */
    size_t old_length = strlen(old), new_length = strlen(new), common = 0;
    for (size_t i = 1; i <= old_length && i <= new_length && old[old_length - i] == new[new_length - i]; i++)
        if ((i == old_length || old[old_length - i - 1] == '.') &&
            (i == new_length || new[new_length - i - 1] == '.'))
            common = i;
    if (!common || matcher->prefixes.strings.count == MOST_PREFIXES)
        return;
    text_truncate(key, 0);
    text_add(key, old, old_length - common);
    text_add(key, "", 1);
    text_add(key, new, new_length - common);
    intern_add(&matcher->prefixes, key->data, key->length);
}

static void apply_prefix(struct matcher *matcher, const char *old, const char *new)
{
    struct text renamed = {0};
    for (uint32_t name = 0; name < matcher->matches->count; name++) {
        if (census_side(matcher->census, name) != BEFORE || matcher->matches->names[name] != name ||
            !text_starts_with(catalog_text(matcher->catalog, name), old))
            continue;
        text_truncate(&renamed, 0);
        TEXT_PUT_ALL(&renamed, new, catalog_text(matcher->catalog, name) + strlen(old));
        uint32_t found = catalog_find_name(matcher->catalog, renamed.data);
        if (found != INTERN_NONE && census_side(matcher->census, found) == AFTER)
            pair(matcher, name, found);
    }
    free(renamed.data);
}

/* The frames of a chain weigh the same, and pair up by depth. */
static int compare_suitors(const void *left, const void *right)
{
    const struct suitor *a = left, *b = right;
    if (a->key != b->key || a->side != b->side)
        return a->key != b->key ? memory_compare_ids(&a->key, &b->key) : a->side - b->side;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->depth != b->depth ? memory_compare_ids(&a->depth, &b->depth) : strcmp(a->text, b->text);
}

static void pair_kin(struct matcher *matcher, enum kinship kinship)
{
    struct intern keys;
    intern_init(&keys);
    struct text key = {0};
    size_t unpaired = 0;
    ARRAY_EACH (suitor, matcher->suitors) {
        if (!matcher->matches->standings[suitor->name])
            continue;
        spell_key(&key, matcher, suitor, kinship);
        suitor->key = key.length ? intern_add(&keys, key.data, key.length) : INTERN_NONE;
        matcher->suitors.items[unpaired++] = *suitor;
    }
    matcher->suitors.count = unpaired;
    ARRAY_SORT(matcher->suitors, compare_suitors);
    const struct suitor *old = matcher->suitors.items;
    ARRAY_EACH (new, matcher->suitors) {
        while (old->key != new->key)
            old++;
        if (new->key == INTERN_NONE || new->side != AFTER || old->side != BEFORE ||
            !do_the_same(matcher, old, new, kinship))
            continue;
        pair(matcher, old->name, new->name);
        learn_prefix(matcher, old++->text, new->text, &key);
    }
    free(key.data);
    intern_free(&keys);
}

bool match_renames(const struct census *census, struct matches *matches)
{
    struct matcher matcher = {census, census->tree->catalog, matches};
    size_t counts[MAX_SIDES] = {0};
    for (uint32_t name = 0; name < matches->count; name++) {
        int side = census_side(census, name);
        if (!matches->standings[name] || side < 0)
            continue;
        ARRAY_PUSH(matcher.suitors, (struct suitor){name, .text = catalog_text(matcher.catalog, name),
                                                    .side = side, .weight = census->names[name][side]});
        counts[side]++;
    }
    intern_init(&matcher.prefixes);
    if (counts[BEFORE] && counts[AFTER]) {
        describe_suitors(&matcher);
        for (enum kinship kinship = 0; kinship < KINSHIPS; kinship++)
            pair_kin(&matcher, kinship);
    }
    ARRAY_EACH (prefix, matcher.prefixes.strings)
        apply_prefix(&matcher, prefix->text, prefix->text + strlen(prefix->text) + 1);
    intern_free(&matcher.prefixes);
    free(matcher.suitors.items);
    free(matcher.uses.items);
    return matcher.any;
}
