#include "jvm/flags.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

double flag_size(const char *value)
{
    static const char units[] = "KMGT";
    char *unit;
    double number = strtod(value, &unit);
    const char *power = *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
    return ldexp(number, power ? 10 * (int)(power + 1 - units) : 0);
}

int flag_stem(const char *flag)
{
    return (int)strcspn(flag, text_starts_with(flag, "-XX:") ? "=" : ":0123456789");
}

bool flag_is_same(const char *a, const char *b)
{
    size_t sign = strlen("-XX:"), stem = (size_t)flag_stem(a);
    if (text_starts_with(a, "-XX:") && text_starts_with(b, "-XX:") && strspn(a + sign, "+-") &&
        strspn(b + sign, "+-"))
        return strcmp(a + sign + 1, b + sign + 1) == 0;
    return stem == (size_t)flag_stem(b) && strncmp(a, b, stem) == 0;
}
