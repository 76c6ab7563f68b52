#include "diff/match/wrappers.h"

/* The direct call must have lost this much of what comes through the wrapper, which may also have grown. */
static const double moved_share = 0.4;

/* Between a shared frame and the next. */
struct traffic {
    float made[MAX_SIDES], direct[MAX_SIDES]; /* with lone frames between them or not; with none */
    float wrapped[MAX_SIDES];
};

/* A node's place after lone frames. */
struct passage {
    uint32_t caller; /* the shared frame before them */
    uint8_t reach;   /* in which the old work may still come; 0 if there are none */
    uint8_t side;
};

struct finder {
    const struct census *census;
    const struct node *nodes;
    struct matches *matches;
    struct passage *passages;
    struct intern calls;
    ARRAY(struct traffic) traffic; /* by call */
};

static uint32_t name_at(const struct finder *finder, uint32_t node)
{
    return finder->nodes[node].kind == NODE_FRAME ? matches_name(finder->matches, finder->nodes[node].name)
                                                  : INTERN_NONE;
}

static bool is_lone(const struct finder *finder, uint32_t node)
{
    return matches_standing(finder->matches, name_at(finder, node));
}

static bool is_jdk(const struct finder *finder, uint32_t name)
{
    return name != INTERN_NONE && finder->census->tree->catalog->names.items[name].origin <= ORIGIN_JDK;
}

static struct traffic *traffic_of(struct finder *finder, struct call call, bool add)
{
    uint32_t id = add ? intern_add(&finder->calls, (const char *)&call, sizeof call)
                      : intern_find(&finder->calls, (const char *)&call, sizeof call);
    if (id == finder->traffic.count)
        ARRAY_PUSH(finder->traffic, (struct traffic){0});
    return id == INTERN_NONE ? NULL : &finder->traffic.items[id];
}

/* Only the calls of frames that also call a lone one are of interest. */
static void count_calls(struct finder *finder)
{
    size_t count = finder->census->tree->nodes.count, names = finder->matches->count;
    bool *calls_lone = memory_zeroed(names + 1, sizeof *calls_lone);
    uint32_t *callers = memory_zeroed(count, sizeof *callers);
    for (uint32_t node = 1; node < count; node++) {
        uint32_t parent = finder->nodes[node].parent;
        callers[node] = is_lone(finder, parent) ? callers[parent] : name_at(finder, parent);
        calls_lone[(uint32_t)(callers[node] + 1)] |= is_lone(finder, node);
    }
    for (uint32_t node = 1; node < count; node++) {
        struct call call = {callers[node], name_at(finder, node)};
        if (!calls_lone[(uint32_t)(call.caller + 1)] || call.callee == INTERN_NONE || is_lone(finder, node))
            continue;
        bool is_direct = !is_lone(finder, finder->nodes[node].parent);
        /* Two unrelated methods may well call the same JDK. */
        if (!is_direct && is_jdk(finder, call.callee) && !is_jdk(finder, call.caller))
            continue;
        struct traffic *traffic = traffic_of(finder, call, true);
        for (int side = BEFORE; side <= AFTER; side++) {
            traffic->made[side] += finder->census->nodes[node][side];
            traffic->direct[side] += is_direct ? finder->census->nodes[node][side] : 0;
        }
    }
    free(callers);
    free(calls_lone);
}

static float vacated(const struct traffic *traffic, int side)
{
    return traffic->made[!side] - traffic->direct[side];
}

/* The call that the node ends after lone frames, if their side makes less of it directly. Otherwise NULL. */
static struct traffic *wrapped_call(struct finder *finder, uint32_t node)
{
    struct passage from = finder->passages[finder->nodes[node].parent];
    struct traffic *traffic =
        from.reach && !is_lone(finder, node)
            ? traffic_of(finder, (struct call){from.caller, name_at(finder, node)}, false)
            : NULL;
    return traffic && vacated(traffic, from.side) > traffic->direct[from.side] ? traffic : NULL;
}

static void follow_passages(struct finder *finder)
{
    const struct name *names = finder->census->tree->catalog->names.items;
    for (uint32_t node = 1; node < finder->census->tree->nodes.count; node++) {
        const struct node *at = &finder->nodes[node];
        struct passage from = finder->passages[at->parent];
        struct traffic *traffic = wrapped_call(finder, node);
        if (is_lone(finder, node))
            finder->passages[node] = (struct passage){
                from.reach ? from.caller : name_at(finder, at->parent), WRAPPER_REACH,
                finder->census->names[at->name][AFTER] > finder->census->names[at->name][BEFORE]};
        else if (traffic)
            traffic->wrapped[from.side] += finder->census->nodes[node][from.side];
        else if (from.reach && !names[at->name].awaited)
            finder->passages[node] = (struct passage){from.caller, from.reach - 1, from.side};
    }
}

/* A new array: how much of each lone name goes on into a call that moved. */
static float *weigh_moved(struct finder *finder)
{
    size_t count = finder->census->tree->nodes.count;
    float *by_node = memory_zeroed(count, sizeof *by_node),
          *by_name = memory_zeroed(finder->matches->count, sizeof *by_name);
    for (uint32_t node = (uint32_t)count - 1; node > 0; node--) {
        uint32_t parent = finder->nodes[node].parent;
        struct passage from = finder->passages[parent];
        const struct traffic *traffic = wrapped_call(finder, node);
        by_name[finder->nodes[node].name] += by_node[node];
        if (!traffic) {
            by_node[parent] += from.reach ? by_node[node] : 0;
        } else if (vacated(traffic, from.side) >= moved_share * traffic->wrapped[from.side]) {
            by_node[parent] += finder->census->nodes[node][from.side];
            intern_add(&finder->matches->calls,
                       (const char *)&(struct call){from.caller, name_at(finder, node)}, sizeof(struct call));
        }
    }
    free(by_node);
    return by_name;
}

/* In another JDK, much of its inside is rewritten in ways that no call shows, and none of that is the user's
 * change. */
static void drop_insides_of_other_jdk(const struct finder *finder)
{
    enum { TELLING_MATCHES = 3 };
    struct matches *matches = finder->matches;
    size_t matched = 0;
    for (uint32_t name = 0; name < matches->count; name++)
        matched += is_jdk(finder, name) &&
                   (matches->names[name] != name || matches->standings[name] == STANDING_NEEDLESS);
    if (matched < TELLING_MATCHES)
        return;
    float *inside = memory_zeroed(matches->count, sizeof *inside);
    for (uint32_t node = 1; node < finder->census->tree->nodes.count; node++)
        if (is_jdk(finder, name_at(finder, finder->nodes[node].parent)))
            inside[finder->nodes[node].name] += census_both(finder->census->nodes[node]);
    for (uint32_t name = 0; name < matches->count; name++)
        if (matches->standings[name] && is_jdk(finder, name) &&
            inside[name] > census_both(finder->census->names[name]) / 2)
            matches->standings[name] = STANDING_NEEDLESS;
    free(inside);
}

bool match_wrappers(const struct census *census, struct matches *matches)
{
    struct finder finder = {census, census->tree->nodes.items, matches,
                            memory_zeroed(census->tree->nodes.count, sizeof *finder.passages)};
    intern_init(&finder.calls);
    count_calls(&finder);
    follow_passages(&finder);
    float *moved = weigh_moved(&finder);
    bool any = false;
    for (uint32_t name = 0; name < matches->count; name++) {
        float weight = census_both(census->names[name]);
        /* The JDK's plumbing has so many callers and callees that most of its calls are too rare to be seen
         * twice. */
        if (matches->standings[name] && is_jdk(&finder, name) && moved[name] >= moved_share * weight)
            matches->standings[name] = STANDING_NEEDLESS;
        else if (matches->standings[name] && moved[name] >= census->least)
            matches->standings[name] = STANDING_WRAPPER;
        any |= matches->standings[name] > STANDING_LONE;
    }
    drop_insides_of_other_jdk(&finder);
    free(moved);
    free(finder.passages);
    free(finder.traffic.items);
    intern_free(&finder.calls);
    return any;
}
