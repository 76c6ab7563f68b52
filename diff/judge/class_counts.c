#include "diff/judge/class_counts.h"

#include <math.h>

/* JFR's own total is up to a second old, so only its events for each class will do. */
static struct class_count count_classes(const struct facts *facts, bool from_totals)
{
    if (!from_totals) {
        double mean = classes_per_run(&facts->classes);
        return (struct class_count){mean, mean, mean};
    }
    struct class_count count = {facts_value(facts, FACT_CLASSES_LOADED), INFINITY};
    ARRAY_EACH (run, facts->of[FACT_CLASSES_LOADED].runs) {
        count.least = fmin(count.least, *run);
        count.most = fmax(count.most, *run);
    }
    return count;
}

bool class_counts_compare(const struct facts facts[MAX_SIDES], struct class_count counts[MAX_SIDES])
{
    enum provenance provenance = facts[BEFORE].of[FACT_CLASSES_LOADED].provenance;
    bool has_totals = provenance > FROM_JFR && provenance == facts[AFTER].of[FACT_CLASSES_LOADED].provenance;
    if (!has_totals &&
        !(facts[BEFORE].classes.runs && facts[BEFORE].classes.provenance == facts[AFTER].classes.provenance))
        return false;
    for (int side = 0; side < MAX_SIDES; side++)
        counts[side] = count_classes(&facts[side], has_totals);
    return true;
}
