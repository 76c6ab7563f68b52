#include "base/timestamp.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

const char *timestamp_parse(const char *text, double *seconds)
{
    struct tm time = {0};
    char *rest = isdigit((unsigned char)*text) ? strptime(text, "%Y-%m-%d", &time) : NULL;
    rest = rest && *rest && strchr("Tt ", *rest) ? strptime(rest + 1, "%H:%M:%S", &time) : NULL;
    double fraction = 0, place = 1;
    if (rest && (*rest == '.' || *rest == ',') && isdigit((unsigned char)rest[1]))
        while (isdigit((unsigned char)*++rest))
            fraction += (*rest - '0') * (place /= 10);
    rest = rest ? strptime(rest, "%z", &time) : NULL;
    long offset = time.tm_gmtoff;
    *seconds = (double)(timegm(&time) - offset) + fraction;
    return rest;
}
