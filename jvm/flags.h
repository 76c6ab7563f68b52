/* A JVM's flags, as they are written on its command line. */
#pragma once

#include <stdbool.h>

/* The length of what comes before a flag's value: -XX:TieredStopAtLevel, -Xmx, or all of a switch. */
int flag_stem(const char *flag);

/* Whether both set the same thing, as -XX:+UseG1GC and -XX:-UseG1GC do. */
bool flag_is_same(const char *a, const char *b);
