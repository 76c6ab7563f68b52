#include "diff/judge/blame.h"

#include <math.h>

#include "jvm/spelling.h"
#include "jvm/telling.h"

/* A frame carries a change if this much of it passes through; the rest may be noise or lost stacks. */
static const double carrying_share = 0.7;

/* A frame that holds most of its threads' time, as `main` does, carries every change and explains none. */
static const double broad_share = 0.5;

/* The largest of a handful of new frames holds this much of the change. */
static const double part_share = 0.25;

/* The time is in a callee only if most of the change goes on into it. */
static const double callee_share = 0.5;

/*
 * An anchor that had less than this share of its change before is mostly new, so its callers all point at the
 * change. Otherwise a caller does only if it had well under half of what the anchor had.
 */
static const double mostly_new_share = 0.3, concentrated_share = 0.4;

/*
 * The rest are shares of the anchor's score, with which another feature may be named in its place. Steady
 * work dilutes a score. An own frame may hold some, since it is what the user can change.
 */
static const double own_frame_rivalry = 0.6;

/* A library's frame, or an own frame's caller, is further from the change, so it must hold little else. */
static const double library_rivalry = 0.85, caller_rivalry = 0.9;

/*
 * A role says less than the anchor, so it must explain about as much. Half will do where the group is the
 * plainer name: an activity for a JDK method, or a role for a frame that is most of it anyway.
 */
static const double role_rivalry = 0.8, plainer_group_rivalry = 0.5;

/* One frame of the stack along which the anchor changed most. */
struct link {
    uint32_t name, feature;
    enum origin origin;
    double share_here; /* of the change, at this node */
    bool carries;      /* at any node */
    bool pure;         /* it stands out about as much as the anchor, so little else runs in it */
    bool broad;        /* it holds most of its threads' time anyway */
    bool concentrates; /* it holds much more of the change than of what the anchor had before */
};

struct inquiry {
    struct trial *trial;
    const struct scores *scores;
    uint32_t anchor;
    double *table; /* of the anchor's leaves */
    int sign, smaller_side;
    double change;
    enum role role;
    ARRAY(struct link) links;
};

static double change_of(const struct inquiry *inquiry, uint32_t feature)
{
    const double *row = inquiry->table + feature * inquiry->trial->design.runs;
    return inquiry->sign * trial_change(inquiry->trial, row);
}

static double baseline_of(const struct inquiry *inquiry, const double *table, uint32_t feature)
{
    return trial_mean(inquiry->trial, table + feature * inquiry->trial->design.runs, inquiry->smaller_side);
}

static uint32_t most_changed(const struct inquiry *inquiry, uint32_t first, uint32_t end)
{
    uint32_t best = first;
    for (uint32_t feature = first; feature < end; feature++)
        if (change_of(inquiry, feature) > change_of(inquiry, best))
            best = feature;
    return best;
}

static bool rivals_anchor(const struct inquiry *inquiry, uint32_t feature, double share)
{
    const struct score *scores = inquiry->scores->of;
    return !inquiry->scores->dismissed[feature] && scores[feature].sign == inquiry->sign &&
           scores[feature].value >= share * scores[inquiry->anchor].value;
}

static bool is_broad(const struct inquiry *inquiry, uint32_t feature)
{
    const double *all = inquiry->scores->table;
    return baseline_of(inquiry, all, feature) > broad_share * baseline_of(inquiry, all, inquiry->role);
}

static struct link describe_link(const struct inquiry *inquiry, uint32_t name, double change_here)
{
    struct link link = {
        .name = name,
        .feature = trial_frame_feature(inquiry->trial, name, inquiry->role),
        .origin = inquiry->trial->tree->catalog->names.items[name].origin,
        .share_here = change_here / inquiry->change,
    };
    bool swapped = inquiry->trial->measure == MEASURE_PATH && inquiry->scores->dismissed[link.feature];
    if (!link.feature || swapped || change_of(inquiry, link.feature) < carrying_share * inquiry->change)
        return link;
    double anchor_before = baseline_of(inquiry, inquiry->table, inquiry->anchor);
    link.carries = true;
    link.pure = rivals_anchor(inquiry, link.feature, own_frame_rivalry);
    link.broad = is_broad(inquiry, link.feature);
    link.concentrates =
        anchor_before < mostly_new_share * inquiry->change ||
        baseline_of(inquiry, inquiry->table, link.feature) < concentrated_share * anchor_before;
    return link;
}

static uint32_t most_changed_child(const struct inquiry *inquiry, const float *changes, uint32_t parent)
{
    const struct tree *tree = inquiry->trial->tree;
    uint32_t best = 0;
    for (uint32_t child = tree->nodes.items[parent].first_child; child;
         child = tree->nodes.items[child].next_sibling) {
        if (tree->nodes.items[child].kind == NODE_ROLE && tree->nodes.items[child].role != inquiry->role)
            continue;
        float lead = (float)inquiry->sign * (changes[child] - (best ? changes[best] : 0));
        if (lead > 0 || (lead == 0 && best && strcmp(tree_name(tree, child), tree_name(tree, best)) < 0))
            best = child;
    }
    return best;
}

static void follow_change(struct inquiry *inquiry)
{
    const struct tree *tree = inquiry->trial->tree;
    bool chosen[OWNER_COUNT] = {[OWNER_SUSPECT] = true};
    float *changes = claims_node_changes(inquiry->trial->claims, tree, chosen);
    for (uint32_t node = 0; (node = most_changed_child(inquiry, changes, node));)
        if (tree->nodes.items[node].kind == NODE_FRAME)
            ARRAY_PUSH(inquiry->links, describe_link(inquiry, tree->nodes.items[node].name,
                                                     inquiry->sign * (double)changes[node]));
    free(changes);
}

static bool is_specific(const struct link *link, enum origin origin)
{
    return link->origin == origin && link->carries && !link->broad && (link->pure || link->concentrates);
}

static bool is_telling(const struct inquiry *inquiry, const struct link *link)
{
    const struct catalog *catalog = inquiry->trial->tree->catalog;
    return !catalog->names.items[link->name].java || !catalog_is_plumbing(catalog, link->name);
}

/*
 * The deepest own frame, unless it is a lambda or a proxy, or it does the work itself and its caller is as
 * new or as changed as it is: then the caller says what the work is for.
 */
static const struct link *choose_own_frame(const struct inquiry *inquiry)
{
    const struct link *links = inquiry->links.items, *chosen = NULL;
    for (size_t i = inquiry->links.count; i-- > 0;) {
        if (!is_specific(&links[i], ORIGIN_OWN))
            continue;
        if (!chosen || is_telling(inquiry, &links[i]))
            chosen = &links[i];
        if (is_telling(inquiry, chosen))
            break;
    }
    if (!chosen || chosen == links || !inquiry->trial->tree->form.jvm)
        return chosen;
    bool has_callee = chosen + 1 < links + inquiry->links.count && chosen[1].share_here >= callee_share;
    const struct link *caller = chosen - 1;
    bool caller_as_good =
        is_specific(caller, ORIGIN_OWN) && rivals_anchor(inquiry, caller->feature, caller_rivalry);
    const char *name = catalog_text(inquiry->trial->tree->catalog, caller->name);
    bool says_more = is_telling(inquiry, caller) && !method_is_generic(name + name_split(name, true).method);
    return !has_callee && caller_as_good && says_more ? caller : chosen;
}

/* A library's entry point says more than its insides, so take the outermost frame that is all change. */
static const struct link *choose_outermost_pure(const struct inquiry *inquiry, enum origin origin)
{
    const struct link *fallback = NULL;
    ARRAY_EACH (link, inquiry->links) {
        if (!is_specific(link, origin) || !rivals_anchor(inquiry, link->feature, library_rivalry))
            continue;
        if (is_telling(inquiry, link))
            return link;
        fallback = fallback ? fallback : link;
    }
    return fallback;
}

/* Even `main` is the cause when it calls the JDK itself. */
static const struct link *choose_direct_caller(const struct inquiry *inquiry)
{
    const struct link *links = inquiry->links.items;
    for (size_t i = inquiry->links.count; i-- > 0;) {
        if (links[i].origin <= ORIGIN_JDK)
            continue;
        double direct = i + 1 < inquiry->links.count ? links[i + 1].share_here : links[i].share_here;
        return links[i].carries && direct >= carrying_share ? &links[i] : NULL;
    }
    return NULL;
}

/* With no one caller to blame, an activity or a role that explains as much is the plainer name. */
static uint32_t choose_group(const struct inquiry *inquiry)
{
    uint32_t activity = most_changed(inquiry, FIRST_ACTIVITY_FEATURE, FIRST_TIER_FEATURE);
    bool is_frame = inquiry->anchor >= FIRST_FRAME_FEATURE;
    if (rivals_anchor(inquiry, inquiry->role,
                      is_frame && is_broad(inquiry, inquiry->anchor) ? plainer_group_rivalry : role_rivalry))
        return inquiry->role;
    if (is_frame && change_of(inquiry, activity) >= carrying_share * inquiry->change &&
        rivals_anchor(inquiry, activity, plainer_group_rivalry))
        return activity;
    return inquiry->anchor;
}

static bool is_new(const struct inquiry *inquiry, const struct link *link)
{
    return !baseline_of(inquiry, inquiry->scores->table, link->feature);
}

/* An old frame that several new ones share, as their caller or their callee, says less than each of them. */
static const struct link *choose_new_part(const struct inquiry *inquiry, const struct link *shared)
{
    if (shared && is_new(inquiry, shared))
        return shared;
    ARRAY_EACH (link, inquiry->links)
        if (link->origin == ORIGIN_OWN && link->feature && !link->carries &&
            inquiry->scores->of[link->feature].significant && is_new(inquiry, link) &&
            link->share_here >= part_share && is_telling(inquiry, link))
            return link;
    return shared;
}

static uint32_t choose_feature(const struct inquiry *inquiry)
{
    const struct link *link = choose_new_part(inquiry, choose_own_frame(inquiry));
    if (!link)
        link = choose_outermost_pure(inquiry, ORIGIN_FRAMEWORK);
    if (!link)
        link = choose_direct_caller(inquiry);
    if (link)
        return link->feature;
    uint32_t group = choose_group(inquiry);
    if (group < FIRST_FRAME_FEATURE)
        return group;
    link = choose_outermost_pure(inquiry, ORIGIN_JDK);
    return link ? link->feature : inquiry->anchor;
}

/* The framework's entry that is all change; else the JDK call that holds most, or the last frame before. */
static uint32_t find_time_sink(const struct inquiry *inquiry, const struct link *named)
{
    const struct link *entry = choose_outermost_pure(inquiry, ORIGIN_FRAMEWORK);
    if (entry && entry > named)
        return entry->name;
    const struct link *end = inquiry->links.items + inquiry->links.count, *sink = NULL;
    for (const struct link *link = named + 1;
         link < end && link->share_here >= callee_share * named->share_here; link++)
        if (link->origin > ORIGIN_JDK || (link[-1].origin > ORIGIN_JDK && link->origin == ORIGIN_JDK))
            sink = link;
    return sink && sink->name != named->name ? sink->name : INTERN_NONE;
}

static void record_path(const struct inquiry *inquiry, struct finding *finding)
{
    const struct link *named = NULL;
    ARRAY_EACH (link, inquiry->links) {
        if (!named)
            ARRAY_PUSH(finding->path, link->name);
        if (!named && link->name == finding->id)
            named = link;
        bool repeats = finding->chain.count && ARRAY_LAST(finding->chain) == link->name;
        if (link->origin == ORIGIN_OWN && ((link->carries && !link->broad) || link == named) && !repeats)
            ARRAY_PUSH(finding->chain, link->name);
    }
    if (named) {
        finding->time_in = find_time_sink(inquiry, named);
    } else { /* it is spread so thinly that the heaviest path misses it */
        finding->path.count = 0;
        ARRAY_PUSH(finding->path, finding->id);
    }
}

void blame(struct trial *trial, const struct scores *scores, uint32_t anchor, struct finding *finding)
{
    struct inquiry inquiry = {trial, scores, anchor};
    inquiry.sign = scores->of[anchor].sign;
    inquiry.smaller_side = inquiry.sign > 0 ? BEFORE : AFTER;
    trial_claim(trial, anchor, OWNER_NONE, OWNER_SUSPECT);
    inquiry.table = trial_count(trial, OWNER_SUSPECT, NULL);
    inquiry.change = change_of(&inquiry, anchor);
    inquiry.role = most_changed(&inquiry, 0, ROLE_COUNT);
    follow_change(&inquiry);

    uint32_t chosen = choose_feature(&inquiry);
    struct feature feature = trial->features.items[chosen];
    finding->kind = (enum finding_kind)feature.kind;
    finding->id = feature.id;
    finding->role = inquiry.role;
    finding->activity =
        most_changed(&inquiry, FIRST_ACTIVITY_FEATURE, FIRST_TIER_FEATURE) - FIRST_ACTIVITY_FEATURE;
    if (feature.kind == FEATURE_FRAME) {
        record_path(&inquiry, finding);
        /* The rest of a large caller is noise, which would swamp the figures. */
        finding->partial = !scores->of[chosen].significant || scores->of[chosen].sign != inquiry.sign;
    }
    trial_claim(trial, chosen, OWNER_SUSPECT, finding->owner);
    if (!finding->partial)
        trial_claim(trial, chosen, OWNER_NONE, finding->owner);
    trial_claim_all(trial, OWNER_SUSPECT, OWNER_NONE);
    free(inquiry.table);
    free(inquiry.links.items);
}
