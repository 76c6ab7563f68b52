#include "render/timeline/phases.h"

#include <math.h>

#include "diff/marks.h"
#include "render/picture/fold.h"

/* Of the time shown. A shorter phase could hardly be seen, and a longer one hides where the sides part. */
static const double shortest_share = 0.02, longest_share = 0.25;

/* A frame that fills less of the time from its first sample to its last was called at several times. */
static const double least_density = 0.75;

/* A long frame gives way to the phases inside it only if they make up this much of it. */
static const double least_parts_share = 0.5;

/* A node on the leads. */
struct stay {
    float from_ms[MAX_SIDES], to_ms[MAX_SIDES], weights[MAX_SIDES];
    float in_phases; /* of its size */
    uint32_t heaviest_child;
    bool is_phase, is_inside_phase;
};

static double size_of(const struct stay *stay)
{
    return fmaxf(stay->weights[BEFORE], stay->weights[AFTER]);
}

static void extend(struct stay *stay, int side, float from_ms, float to_ms, float weight)
{
    if (!weight)
        return;
    stay->from_ms[side] = stay->weights[side] ? fminf(stay->from_ms[side], from_ms) : from_ms;
    stay->to_ms[side] = fmaxf(stay->to_ms[side], to_ms);
    stay->weights[side] += weight;
}

static bool is_one_stretch(const struct stay *stay)
{
    for (int side = 0; side < MAX_SIDES; side++)
        if (stay->weights[side] < least_density * (stay->to_ms[side] - stay->from_ms[side]))
            return false;
    return true;
}

static struct stay *find_stays(const struct tree *tree, const struct courses *courses)
{
    struct stay *stays = memory_zeroed(tree->nodes.count, sizeof *stays);
    for (int side = 0; side < tree->sides; side++) {
        const struct course *course = &courses->of[side];
        for (size_t i = course->lead.first; i < course->lead.end; i++) {
            const struct moment *moment = course_moment(course, course->lead, i);
            extend(&stays[courses->steps.all.items[moment->step].node], side, moment->start_ms,
                   moment->start_ms + moment->length_ms, moment->weight_ms);
        }
    }
    double all_ms = courses->to_ms - courses->from_ms;
    for (uint32_t node = (uint32_t)tree->nodes.count; --node;) {
        struct stay *stay = &stays[node], *parent = &stays[tree->nodes.items[node].parent];
        double size = size_of(stay);
        if (!size)
            continue;
        bool gives_way = size > longest_share * all_ms && stay->in_phases >= least_parts_share * size;
        stay->is_phase = tree->nodes.items[node].kind == NODE_FRAME && size >= shortest_share * all_ms &&
                         !gives_way && is_one_stretch(stay);
        parent->in_phases += stay->is_phase ? (float)size : stay->in_phases;
        for (int side = 0; side < tree->sides; side++)
            extend(parent, side, stay->from_ms[side], stay->to_ms[side], stay->weights[side]);
        if (!parent->heaviest_child || size > size_of(&stays[parent->heaviest_child]))
            parent->heaviest_child = node;
    }
    return stays;
}

/* As a folded box is named: after the most telling of the frames that look as wide. */
static uint32_t best_name(const struct tree *tree, const struct stay *stays, uint32_t node)
{
    const struct node *nodes = tree->nodes.items;
    double size = size_of(&stays[node]);
    while (nodes[nodes[node].parent].kind == NODE_FRAME &&
           size >= FOLD_SHARE * size_of(&stays[nodes[node].parent]))
        node = nodes[node].parent;
    uint32_t best = node;
    for (; node && size_of(&stays[node]) >= FOLD_SHARE * size; node = stays[node].heaviest_child)
        best = telling_score(tree, node) >= telling_score(tree, best) ? node : best;
    return best;
}

static bool interrupts(const struct phase *phase, const struct phase *other, int side)
{
    double middle_ms = (phase->from_ms[side] + phase->to_ms[side]) / 2;
    return middle_ms > other->from_ms[side] && middle_ms < other->to_ms[side] &&
           phase->to_ms[side] - phase->from_ms[side] < other->to_ms[side] - other->from_ms[side];
}

/* A long phase may hold a little other work, such as stacks that lost their outer frames. */
static phase_list without_interruptions(phase_list phases)
{
    phase_list kept = {0};
    ARRAY_EACH (phase, phases) {
        bool is_inside = false;
        ARRAY_EACH (other, phases)
            is_inside |= interrupts(phase, other, BEFORE) || interrupts(phase, other, AFTER);
        if (!is_inside)
            ARRAY_PUSH(kept, *phase);
    }
    free(phases.items);
    return kept;
}

/* It would have come after the last phase that both sides have before it. */
static void place_missing(struct phase *phase, const phase_list *phases, const struct courses *courses,
                          int side)
{
    int other = !side;
    double latest_ms = -INFINITY, at_ms = courses->of[side].from_ms;
    ARRAY_EACH (earlier, *phases) {
        if (earlier->to_ms[side] > earlier->from_ms[side] &&
            earlier->to_ms[other] > earlier->from_ms[other] &&
            earlier->from_ms[other] < phase->from_ms[other] && earlier->from_ms[other] > latest_ms) {
            latest_ms = earlier->from_ms[other];
            at_ms = earlier->to_ms[side];
        }
    }
    phase->from_ms[side] = phase->to_ms[side] = at_ms;
}

static int compare_phases(const void *left, const void *right)
{
    const struct phase *a = left, *b = right;
    double a_ms = a->from_ms[BEFORE] + a->from_ms[AFTER], b_ms = b->from_ms[BEFORE] + b->from_ms[AFTER];
    return memory_compare_doubles(&a_ms, &b_ms);
}

/* The marks are of all the runs, so one counts only where the runs shown agree with it. */
static void mark_changes(phase_list *phases, const struct result *result, const struct courses *courses)
{
    measure_id measure = courses->of[BEFORE].lead.measure;
    if (!courses->of[BEFORE].runs || !courses->of[AFTER].runs || !result->comparisons[measure].made)
        return;
    struct marks marks = marks_make(result, result->tree, measure);
    ARRAY_EACH (phase, *phases) {
        double growth_ms =
            phase->to_ms[AFTER] - phase->from_ms[AFTER] - (phase->to_ms[BEFORE] - phase->from_ms[BEFORE]);
        phase->change = growth_ms * marks.of_node[phase->node] <= 0 ? 0 : growth_ms > 0 ? 1 : -1;
    }
    marks_free(&marks);
}

phase_list phases_find(const struct result *result, const struct courses *courses)
{
    const struct tree *tree = result->tree;
    struct stay *stays = find_stays(tree, courses);
    phase_list phases = {0};
    for (uint32_t node = 1; node < tree->nodes.count; node++) {
        struct stay *stay = &stays[node];
        const struct stay *parent = &stays[tree->nodes.items[node].parent];
        if (!size_of(stay))
            continue;
        stay->is_inside_phase = parent->is_phase || parent->is_inside_phase;
        if (stay->is_phase && !stay->is_inside_phase)
            ARRAY_PUSH(phases, (struct phase){best_name(tree, stays, node),
                                              {stay->from_ms[BEFORE], stay->from_ms[AFTER]},
                                              {stay->to_ms[BEFORE], stay->to_ms[AFTER]}});
    }
    free(stays);
    phases = without_interruptions(phases);
    ARRAY_EACH (phase, phases)
        for (int side = 0; side < tree->sides; side++)
            if (!phase->to_ms[side])
                place_missing(phase, &phases, courses, side);
    mark_changes(&phases, result, courses);
    ARRAY_SORT(phases, compare_phases);
    return phases;
}
