#include "render/timeline/finding_times.h"

struct search {
    const struct finding *finding;
    bool *under_frame; /* by step */
    moment_list found;
};

static bool belongs(const struct search *search, const struct moment *moment)
{
    const struct finding *finding = search->finding;
    if (moment->state == STATE_IDLE || (finding->measure == MEASURE_CPU && moment->state != STATE_RUNNING))
        return false;
    switch (finding->kind) {
    case FINDING_FRAME:
        return search->under_frame[moment->step];
    case FINDING_ACTIVITY:
        return moment->activity == finding->id;
    case FINDING_TIER:
        return moment->tier == finding->id;
    default:
        return !finding->starved || moment->state == STATE_STARVED;
    }
}

static void add_track(struct search *search, const struct course *course, struct track track)
{
    for (size_t i = track.first; i < track.end; i++) {
        const struct moment *moment = course_moment(course, track, i);
        if (belongs(search, moment))
            ARRAY_PUSH(search->found, *moment);
    }
}

moment_list finding_moments(const struct tree *tree, const struct courses *courses, int side,
                            const struct finding *finding)
{
    const struct course *course = &courses->of[side];
    struct search search = {finding, memory_zeroed(courses->steps.all.count, sizeof(bool))};
    for (size_t i = 1; i < courses->steps.all.count; i++) {
        const struct step *step = &courses->steps.all.items[i];
        search.under_frame[i] =
            search.under_frame[step->parent] || tree->nodes.items[step->node].name == finding->id;
    }
    if (finding->measure == MEASURE_PATH)
        add_track(&search, course, course->lead);
    ARRAY_EACH (lane, course->lanes)
        if (finding->measure != MEASURE_PATH && (finding->role == ROLE_COUNT || finding->role == lane->role))
            add_track(&search, course, lane->track);
    free(search.under_frame);
    return search.found;
}
