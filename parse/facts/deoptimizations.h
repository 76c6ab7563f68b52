/* One run's deoptimisations, which JFR and the compilation log both list one by one. */
#pragma once

#include "tree/facts.h"

/* Zeroed, it is empty. */
struct deoptimizations {
    ARRAY(double) times_ms;
    struct name_counts methods, reasons;
};

/* The method may be spelled with slashes or dots. */
void deoptimizations_add(struct deoptimizations *list, double time_ms, const char *method,
                         const char *reason);

/* Give the facts the methods, the reasons and the busiest second, and free the list. */
void deoptimizations_finish(struct deoptimizations *list, enum provenance provenance, struct facts *facts);
