#include "diff/figures.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"

/* Three significant digits, or the whole number with its thousands grouped. */
static struct figure number(double value, const char *suffix)
{
    char digits[32];
    double size = fabs(value);
    if (size < 99.95)
        snprintf(digits, sizeof digits, size >= 1e-4 || !size ? "%.3g" : "%.1e", value);
    else
        snprintf(digits, sizeof digits, "%.0f", value);
    struct figure figure = {{0}};
    size_t length = strlen(digits), at = 0;
    for (size_t i = 0; i < length; i++) {
        if (size >= 999.5 && i > (size_t)(value < 0) && (length - i) % 3 == 0)
            figure.text[at++] = ',';
        figure.text[at++] = digits[i];
    }
    snprintf(figure.text + at, sizeof figure.text - at, "%s", suffix);
    return figure;
}

static struct figure scaled(double value, const char *const suffixes[7])
{
    int step = 0;
    for (; fabs(value) >= 999.5 && step < 6; step++)
        value /= 1000;
    return number(value, suffixes[step]);
}

/* What is smaller keeps its digits, so that it does not read as nothing. */
static double to_tenths(double value)
{
    return fabs(value) >= 0.05 ? round(value * 10) / 10 : fabs(value) < 1e-9 ? 0 : value;
}

struct figure amount(double value, enum unit unit)
{
    static const char *const bytes[] = {" B", " kB", " MB", " GB", " TB", " PB", " EB"};
    static const char *const counts[] = {"", " k", " M", " G", " T", " P", " E"};
    switch (unit) {
    case UNIT_MS:
        return fabs(value) >= 999.5 ? number(value / 1000, " s") : number(to_tenths(value), " ms");
    case UNIT_BYTES:
        return scaled(value, bytes);
    case UNIT_SAMPLES:
        return number(to_tenths(value), fabs(value) == 1 ? " sample" : " samples");
    default:
        return scaled(value, counts);
    }
}

struct figure short_amount(double value, enum unit unit)
{
    struct figure figure = amount(value, unit);
    if (unit == UNIT_SAMPLES)
        figure.text[strcspn(figure.text, " ")] = '\0';
    return figure;
}

struct figure signed_amount(double value, enum unit unit)
{
    struct figure figure;
    snprintf(figure.text, sizeof figure.text, "%s%.44s", value < 0 ? "-" : "+",
             amount(fabs(value), unit).text);
    return figure;
}

struct figure percent(double part, double whole)
{
    double share = whole ? 100 * part / whole : 0;
    struct figure figure;
    snprintf(figure.text, sizeof figure.text,
             fabs(share) < 2.95 && fabs(share - round(share)) >= 0.05 ? "%.1f%%" : "%.0f%%",
             fmin(share, 1e12));
    return figure;
}

struct figure counted(double count, const char *noun)
{
    char suffix[24];
    snprintf(suffix, sizeof suffix, " %s%s", noun, count == 1 ? "" : "s");
    return number(count, suffix);
}

struct figure fact_figure(const struct facts *facts, enum fact fact)
{
    const char *key = fact_terms[fact].key;
    double value = facts_value(facts, fact);
    if (text_ends_with(key, "_ms"))
        return amount(value, UNIT_MS);
    return number(value, text_ends_with(key, "_seconds") ? " s" : "");
}
