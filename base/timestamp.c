#include "base/timestamp.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

const char *timestamp_parse(const char *text, double *seconds)
{
    struct tm time = {0};
    char *rest = isdigit((unsigned char)*text) ? strptime(text, "%Y-%m-%dT%H:%M:%S", &time) : NULL;
    double fraction = rest && *rest == '.' ? strtod(rest, &rest) : 0;
    rest = rest && fraction < 1 ? strptime(rest, "%z", &time) : NULL;
    long offset = time.tm_gmtoff;
    *seconds = (double)(timegm(&time) - offset) + fraction;
    return rest;
}
