/* A JVM's flags, as they are written on its command line. */
#pragma once

#include <stdbool.h>

/* The releases that have -XX:SharedArchiveFile for all, -XX:ArchiveClassesAtExit and the AOT cache's flags.
 */
enum { JDK_APP_CDS = 11, JDK_DYNAMIC_CDS = 13, JDK_AOT_CACHE = 24, JDK_AOT_IN_ONE_STEP = 25 };

/* The length of what comes before a flag's value: -XX:TieredStopAtLevel, -Xmx, or all of a switch. */
int flag_stem(const char *flag);

/* In bytes, of a value such as 512m. */
double flag_size(const char *value);

/* Whether both set the same thing, as -XX:+UseG1GC and -XX:-UseG1GC do. */
bool flag_is_same(const char *a, const char *b);
