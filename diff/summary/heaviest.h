/* The methods and packages in which the Java threads spend most. */
#pragma once

#include "tree/tree.h"

struct heavy {
    char *name;
    double weight;             /* on the side whose list this is, as a mean per run */
    double weights[MAX_SIDES]; /* on each side */
};

typedef ARRAY(struct heavy) heavy_list;

/*
 * Fill one list a side. A method counts the native code that it calls, and a package the JDK code that it
 * calls: otherwise every list would be the same few leaves of the class loader.
 */
void find_heaviest(const struct tree *tree, measure_id measure, heavy_list *methods, heavy_list *packages);
void heavy_list_free(heavy_list *list);

/* A method's weight with its callees, wherever it was called, as a mean per run. 0 for INTERN_NONE. */
double method_total(const struct tree *tree, const struct column *column, uint32_t name);

/* The length of a Java name's package, cut to three levels; 0 if it has none. */
size_t package_length(const char *name);
