#include "render/timeline/course.h"

#include <math.h>

/* A thread that is awake for less of the time would be a few specks; and more lanes would hide the chart. */
static const double least_busy_share = 0.01;
enum { MOST_OPEN_LANES = 8 };

struct tracer {
    const struct tree *tree;
    struct course *course;
    double origin_ms; /* in the recording */
    const struct run_info *info;
    const struct stepped_stack *stacks;
};

static bool has_times(const struct column *column, const struct column_run *run)
{
    return column->unit == UNIT_MS && run->named.info->run->trace.lanes.count &&
           run->end_leaf > run->first_leaf;
}

static double length_of(const struct column_run *run)
{
    const struct run_info *info = run->named.info;
    return info->header.measure == MEASURE_PATH ? info->run->total
                                                : info->recording->end_ms - info->recording->start_ms;
}

/* Of the measure that tells most. NULL if no run has times. */
static const struct column_run *median_run(const struct column *columns, struct course *course)
{
    for (measure_id measure = TIMED_MEASURES; measure-- > 0;) {
        const struct column *column = &columns[measure];
        ARRAY(double) lengths = {0};
        ARRAY_EACH (run, column->runs)
            if (has_times(column, run))
                ARRAY_PUSH(lengths, length_of(run));
        if (!lengths.count)
            continue;
        ARRAY_SORT(lengths, memory_compare_doubles);
        double median = lengths.items[(lengths.count - 1) / 2];
        free(lengths.items);
        const struct column_run *run = column->runs.items;
        while (!has_times(column, run) || length_of(run) != median)
            run++;
        course->run = (size_t)(run - column->runs.items) + 1;
        course->runs = column->runs.count;
        return run;
    }
    return NULL;
}

bool tree_has_course(const struct tree *tree)
{
    for (int side = 0; side < tree->sides; side++)
        if (median_run(tree->columns[side], &(struct course){0}))
            return true;
    return false;
}

/* A cpu sample has no length, and stands for the work that led up to it. */
static struct track add_moments(const struct tracer *tracer, const struct lane *lane)
{
    measure_id measure = tracer->info->header.measure;
    struct course *course = tracer->course;
    struct track track = {measure, course->moments[measure].count};
    double scale = run_info_scale(tracer->info), start_ms = course->from_ms;
    ARRAY_EACH (sample, lane->samples) {
        const struct stepped_stack *stack = &tracer->stacks[sample->stack];
        double weight_ms = sample->weight * scale,
               length_ms = sample->length_ms ? sample->length_ms : weight_ms;
        start_ms = fmax(sample->start_ms - tracer->origin_ms - (sample->length_ms ? 0 : weight_ms), start_ms);
        if (stack->step && weight_ms > 0)
            ARRAY_PUSH(course->moments[measure],
                       (struct moment){(float)start_ms, (float)length_ms, (float)weight_ms, stack->step,
                                       stack->class.state, stack->class.tier, stack->class.activity});
    }
    track.end = course->moments[measure].count;
    return track;
}

static void add_lane(const struct tracer *tracer, const struct lane *lane, struct track track)
{
    const struct timed_sample *sample = lane->samples.items;
    while (!tracer->stacks[sample->stack].step)
        sample++;
    const struct stepped_stack *stack = &tracer->stacks[sample->stack];
    const struct thread_info *thread =
        stack->thread == INTERN_NONE ? NULL : run_info_thread(tracer->info, stack->thread);
    const char *name = !thread ? "all" : thread->identity.name ? thread->identity.name : thread->name;
    struct thread_lane added = {text_printable(name), lane->thread_id, stack->class.role, track};
    for (size_t i = track.first; i < track.end; i++) {
        const struct moment *moment = course_moment(tracer->course, track, i);
        added.busy_ms += state_is_awake(moment->state) ? moment->weight_ms : 0;
    }
    ARRAY_PUSH(tracer->course->lanes, added);
}

static int compare_ids(const void *left, const void *right)
{
    long a = ((const struct thread_lane *)left)->id, b = ((const struct thread_lane *)right)->id;
    return (a > b) - (a < b);
}

/* A thread's lane shows the first measure that has it. */
static void add_run(const struct tracer *tracer)
{
    struct course *course = tracer->course;
    size_t known = course->lanes.count;
    ARRAY_SORT(course->lanes, compare_ids);
    ARRAY_EACH (lane, tracer->info->run->trace.lanes) {
        struct track track = add_moments(tracer, lane);
        if (track.first == track.end)
            continue;
        struct thread_lane *shown = known ? bsearch(&(struct thread_lane){.id = lane->thread_id},
                                                    course->lanes.items, known, sizeof *shown, compare_ids)
                                          : NULL;
        if (!shown)
            add_lane(tracer, lane, track.measure == MEASURE_PATH ? (struct track){0} : track);
        if (track.measure != MEASURE_PATH)
            continue;
        (shown ? shown : &ARRAY_LAST(course->lanes))->on_path = true;
        for (size_t i = track.first; i < track.end; i++) {
            const struct moment *moment = course_moment(course, track, i);
            ARRAY_PUSH(course->legs,
                       (struct leg){moment->start_ms, moment->start_ms + moment->length_ms, lane->thread_id});
        }
    }
}

static int compare_claims(const void *left, const void *right)
{
    const struct thread_lane *a = left, *b = right;
    if (a->on_path != b->on_path)
        return b->on_path - a->on_path;
    return a->busy_ms != b->busy_ms ? (a->busy_ms < b->busy_ms) - (a->busy_ms > b->busy_ms)
                                    : compare_ids(a, b);
}

static int compare_places(const void *left, const void *right)
{
    const struct thread_lane *a = left, *b = right;
    return a->role != b->role ? (int)a->role - (int)b->role : compare_claims(a, b);
}

static void fold_lanes(struct course *course)
{
    ARRAY_SORT(course->lanes, compare_claims);
    double least_ms = least_busy_share * (course->to_ms - course->from_ms);
    ARRAY_EACH (lane, course->lanes)
        course->open_lanes += course->open_lanes < MOST_OPEN_LANES &&
                              (lane->on_path || lane->busy_ms >= least_ms || !course->open_lanes);
    memory_sort(course->lanes.items, course->open_lanes, sizeof *course->lanes.items, compare_places);
}

static int compare_legs(const void *left, const void *right)
{
    const struct leg *a = left, *b = right;
    return a->from_ms != b->from_ms ? memory_compare_doubles(&a->from_ms, &b->from_ms)
                                    : (a->thread_id > b->thread_id) - (a->thread_id < b->thread_id);
}

static int compare_moments(const void *left, const void *right)
{
    const struct moment *a = left, *b = right;
    return a->start_ms != b->start_ms ? (a->start_ms > b->start_ms) - (a->start_ms < b->start_ms)
                                      : a->state - b->state;
}

static void join_path(struct course *course)
{
    ARRAY_SORT(course->moments[MEASURE_PATH], compare_moments);
    ARRAY_SORT(course->legs, compare_legs);
    size_t joined = 0;
    ARRAY_EACH (leg, course->legs) {
        if (joined && course->legs.items[joined - 1].thread_id == leg->thread_id) {
            course->legs.items[joined - 1].to_ms = leg->to_ms;
            continue;
        }
        while (course->lanes.items[leg->lane].id != leg->thread_id)
            leg->lane++;
        course->legs.items[joined++] = *leg;
    }
    course->legs.count = joined;
}

/* An unwinder fails for a sample or two. That shows as a rarer outermost frame, soon followed by the usual.
 */
static void mark_strays(struct course *course, struct track track, const struct step *steps,
                        const struct tree *tree, int side)
{
    enum { LONGEST_STRAYING = 12 }; /* moments, of which a sample has up to three */
    struct moment *moments = course->moments[track.measure].items;
    for (size_t last = track.first, next = last + 1; next < track.end; last = next++) {
        uint32_t usual = steps[moments[last].step].outermost;
        size_t end = next;
        for (; end < track.end && end - next <= LONGEST_STRAYING && state_is_awake(moments[end].state);
             end++) {
            uint32_t frame = steps[moments[end].step].outermost;
            if (frame == usual ||
                tree_total(tree, frame, side, track.measure) > tree_total(tree, usual, side, track.measure))
                break;
        }
        if (end < track.end && steps[moments[end].step].outermost == usual)
            for (; next < end; next++)
                moments[next].strays = true;
    }
}

static void set_bounds(struct tracer *tracer, const struct run_info *info)
{
    struct course *course = tracer->course;
    if (info->header.measure == MEASURE_PATH) {
        tracer->origin_ms = INFINITY;
        ARRAY_EACH (lane, info->run->trace.lanes)
            tracer->origin_ms = fmin(tracer->origin_ms, lane->samples.items->start_ms);
        course->to_ms = info->run->total * run_info_scale(info);
    } else {
        course->from_ms = fmax(info->recording->start_ms, 0);
        course->to_ms = fmax(info->recording->end_ms, course->from_ms + 1);
    }
    ARRAY_EACH (pause, info->recording->pauses) {
        double time_ms = pause->time_ms - tracer->origin_ms;
        if (time_ms >= course->from_ms && time_ms < course->to_ms)
            ARRAY_PUSH(course->pauses, (struct pause){time_ms, pause->length_ms});
    }
}

static void trace_side(struct courses *courses, const struct tree *tree, int side)
{
    static const measure_id most_telling_first[] = {MEASURE_WALL, MEASURE_CPU, MEASURE_PATH};
    struct course *course = &courses->of[side];
    const struct column_run *median = median_run(tree->columns[side], course);
    if (!median)
        return;
    struct tracer tracer = {tree, course};
    set_bounds(&tracer, median->named.info);
    for (size_t i = 0; i < COUNT_OF(most_telling_first); i++) {
        const struct column *column = &tree->columns[side][most_telling_first[i]];
        ARRAY_EACH (run, column->runs) {
            if (run->named.info->recording != median->named.info->recording || !has_times(column, run))
                continue;
            struct stepped_stack *stacks = steps_add_run(&courses->steps, tree, column, run);
            tracer.info = run->named.info;
            tracer.stacks = stacks;
            add_run(&tracer);
            free(stacks);
            break;
        }
    }
    fold_lanes(course);
    join_path(course);
    if (course->legs.count)
        course->lead = (struct track){MEASURE_PATH, 0, course->moments[MEASURE_PATH].count};
    else if (course->lanes.count)
        course->lead = course->lanes.items->track;
    ARRAY_EACH (lane, course->lanes)
        mark_strays(course, lane->track, courses->steps.all.items, tree, side);
    if (course->legs.count)
        mark_strays(course, course->lead, courses->steps.all.items, tree, side);
    courses->from_ms = fmin(courses->from_ms, course->from_ms);
    courses->to_ms = fmax(courses->to_ms, course->to_ms);
}

struct courses courses_make(const struct tree *tree)
{
    struct courses courses = {.from_ms = INFINITY};
    steps_init(&courses.steps);
    for (int side = 0; side < tree->sides; side++)
        trace_side(&courses, tree, side);
    return courses;
}

void courses_free(struct courses *courses)
{
    for (struct course *course = courses->of; course < courses->of + MAX_SIDES; course++) {
        for (measure_id measure = 0; measure < TIMED_MEASURES; measure++)
            free(course->moments[measure].items);
        ARRAY_EACH (lane, course->lanes)
            free(lane->name);
        free(course->lanes.items);
        free(course->legs.items);
        free(course->pauses.items);
    }
    steps_free(&courses->steps);
}
