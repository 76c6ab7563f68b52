#include "diff/match/matches.h"

#include <math.h>

#include "diff/match/renames.h"
#include "diff/match/wrappers.h"

/* Old libraries still make a few of the calls that a new JDK has done away with. */
static const double remnant_share = 0.2;

/* Native frames are not judged, and a thread's name is no work. */
static bool is_lone(const struct census *census, uint32_t name)
{
    const float *weights = census->names[name];
    enum origin origin = census->tree->catalog->names.items[name].origin;
    double more = fmaxf(weights[BEFORE], weights[AFTER]), less = fminf(weights[BEFORE], weights[AFTER]);
    return origin != ORIGIN_NATIVE && more - less >= census->least &&
           less <= (origin == ORIGIN_JDK ? remnant_share * more : 0);
}

struct matches *find_matches(const struct tree *tree)
{
    struct census census = census_take(tree);
    size_t count = tree->catalog->names.count, lone = 0;
    struct matches *matches = memory_zeroed(1, sizeof *matches);
    *matches = (struct matches){count, memory_zeroed(count, sizeof(uint32_t)),
                                memory_zeroed(count, sizeof(uint8_t))};
    intern_init(&matches->calls);
    for (uint32_t name = 0; name < count; name++) {
        matches->names[name] = name;
        matches->standings[name] = is_lone(&census, name) ? STANDING_LONE : STANDING_SHARED;
        lone += matches->standings[name];
    }
    bool renames = lone && match_renames(&census, matches),
         wrappers = lone && match_wrappers(&census, matches);
    census_free(&census);
    if (renames || wrappers)
        return matches;
    matches_free(matches);
    return NULL;
}
