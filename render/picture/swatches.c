#include "render/picture/swatches.h"

struct swatch swatch_of(const struct theme *theme, int id)
{
    if (id >= SWATCH_TYPES && id < SWATCH_ACTIVITIES)
        return (struct swatch){"types", theme->types[id - SWATCH_TYPES],
                               frame_type_terms[id - SWATCH_TYPES].label};
    if (id >= SWATCH_ACTIVITIES && id < SWATCH_PACKAGES)
        return (struct swatch){"activities", theme->activities[id - SWATCH_ACTIVITIES],
                               activity_terms[id - SWATCH_ACTIVITIES].label};
    if (id >= SWATCH_PACKAGES && id < SWATCH_OTHER_PACKAGE)
        return (struct swatch){"packages", theme->categories[id - SWATCH_PACKAGES], ""};
    const struct swatch singles[SWATCH_COUNT] = {
        [SWATCH_GREW] = {"grew", theme->grew.strong, "the part that grew"},
        [SWATCH_HOLDS_GROWTH] = {"holdsGrowth", theme->grew.tint, "holds growth"},
        [SWATCH_SHRANK] = {"shrank", theme->shrank.strong, "the part that shrank"},
        [SWATCH_HOLDS_SHRINKAGE] = {"holdsShrinkage", theme->shrank.tint, "holds shrinkage"},
        [SWATCH_NOISE] = {"noise", theme->neutral, "the same"},
        [SWATCH_OTHER_PACKAGE] = {"otherPackage", theme->types[FRAME_NATIVE], "other"},
        [SWATCH_RUNNABLE] = {"runnable", theme->runnable, "runnable, but no CPU"},
        [SWATCH_PAUSED] = {"paused", theme->activities[ACTIVITY_GC], "paused by the JVM"},
        [SWATCH_WAITING] = {"waiting", theme->waiting, "waiting"},
        [SWATCH_THREAD] = {"thread", theme->thread, "thread", .text_on_page = ""},
        [SWATCH_HIGHLIGHT] = {"match", theme->highlight, "matches --highlight",
                              .text_on_page = "matches the search"},
        [SWATCH_NEW] = {"new", theme->ink, "new", SHAPE_OUTLINE},
        [SWATCH_GONE] = {"gone", theme->ink, "gone", SHAPE_DASHED_OUTLINE},
    };
    return singles[id];
}
