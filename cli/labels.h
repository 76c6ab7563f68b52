/* Names for sides, from their paths. */
#pragma once

#include "cli/settings.h"

/* A new string: one path's stem, or the name of the folder that several share. */
char *label_of_paths(const argument_list *paths);

/* Label the sides as the user asked, or else by their paths, so that the two differ. */
void label_sides(struct side *sides, int count, const argument_list *paths, const argument_list *chosen);
