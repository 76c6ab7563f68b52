#include "parse/facts/deoptimizations.h"

#include "base/text.h"

void deoptimizations_add(struct deoptimizations *list, double time_ms, const char *method, const char *reason)
{
    struct text name = {0};
    text_add_printable(&name, method, strlen(method));
    text_replace(&name, '/', '.');
    name_counts_add(&list->methods, name.data, 1);
    text_set_printable(&name, reason, strlen(reason));
    name_counts_add(&list->reasons, name.data, 1);
    ARRAY_PUSH(list->times_ms, time_ms);
    free(name.data);
}

void deoptimizations_finish(struct deoptimizations *list, enum provenance provenance, struct facts *facts)
{
    ARRAY_SORT(list->times_ms, memory_compare_doubles);
    size_t most = 0;
    for (size_t first = 0, last = 0; last < list->times_ms.count; last++) {
        while (list->times_ms.items[last] - list->times_ms.items[first] >= 1000)
            first++;
        most = last - first + 1 > most ? last - first + 1 : most;
    }
    if (most)
        facts_observe(facts, FACT_DEOPTIMIZATION_PEAK, provenance, (double)most);
    facts->deoptimized_methods = list->methods;
    facts->deoptimization_reasons = list->reasons;
    free(list->times_ms.items);
}
