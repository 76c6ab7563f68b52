#include "diff/words/figures.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"

/* viewer/figures.js writes the same; tests/data/drawing-rules.json holds both to that. */

/* From these on, three significant digits round up to 100 and to 1,000. */
static const double rounds_to_hundred = 99.95, rounds_to_thousand = 999.5;

/* Less than this of a sample or a millisecond would round to no tenths; far less is an error of summing. */
static const double half_a_tenth = 0.05, summing_error = 1e-9;

/* A share keeps a decimal until it rounds to 3%, since below that a whole percent is a large step. */
static const double rounds_to_three_percent = 2.95;

/* In long double the product is exact, so this rounds as printf does. */
static char *rounded(char buffer[DECIMAL_SIZE], double value, int decimals)
{
    static const long double powers[] = {1, 10, 100, 1000};
    return text_decimal(buffer, llrintl(value * powers[decimals]), decimals);
}

static struct figure joined(const char *first, const char *second)
{
    struct figure figure = {{0}};
    size_t at = 0;
    for (; *first && at + 1 < sizeof figure.text; at++)
        figure.text[at] = *first++;
    for (; *second && at + 1 < sizeof figure.text; at++)
        figure.text[at] = *second++;
    return figure;
}

/* Three significant digits, or the whole number with its thousands grouped. */
static struct figure number(double value, const char *suffix)
{
    char buffer[32], *digits = buffer;
    double size = fabs(value);
    if (!size || (size >= 0.1 && size < 1e18))
        digits = rounded(buffer, value, (size < 1) + (size < 10) + (size < rounds_to_hundred));
    else
        snprintf(buffer, sizeof buffer, size < 1e-4 ? "%.1e" : size < 1 ? "%.3g" : "%.0f", value);
    struct figure figure = {{0}};
    size_t length = strlen(digits), at = 0;
    for (size_t i = 0; i < length; i++) {
        if (size >= rounds_to_thousand && i > (size_t)(value < 0) && (length - i) % 3 == 0)
            figure.text[at++] = ',';
        figure.text[at++] = digits[i];
    }
    return joined(figure.text, suffix);
}

static struct figure scaled(double value, const char *const suffixes[7])
{
    int step = 0;
    for (; fabs(value) >= rounds_to_thousand && step < 6; step++)
        value /= 1000;
    return number(value, suffixes[step]);
}

/* What is smaller keeps its digits, so that it does not read as nothing. */
static double to_tenths(double value)
{
    return fabs(value) >= half_a_tenth ? round(value * 10) / 10 : fabs(value) < summing_error ? 0 : value;
}

struct figure amount(double value, enum unit unit)
{
    static const char *const bytes[] = {" B", " kB", " MB", " GB", " TB", " PB", " EB"};
    static const char *const counts[] = {"", " k", " M", " G", " T", " P", " E"};
    switch (unit) {
    case UNIT_MS:
        return fabs(value) >= rounds_to_thousand ? number(value / 1000, " s")
                                                 : number(to_tenths(value), " ms");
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
    return joined(value < 0 ? "-" : "+", amount(fabs(value), unit).text);
}

struct figure percent(double part, double whole)
{
    double share = whole ? fmax(fmin(100 * part / whole, 1e12), -1e12) : 0;
    char buffer[DECIMAL_SIZE];
    return joined(rounded(buffer, share, fabs(share) < rounds_to_three_percent), "%");
}

struct figure plain_number(double value)
{
    return number(value, "");
}

struct figure signed_number(double value)
{
    return joined(value < 0 ? "-" : "+", number(fabs(value), "").text);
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
    if (text_ends_with(key, "_bytes"))
        return amount(value, UNIT_BYTES);
    return number(value, text_ends_with(key, "_seconds") ? " s" : "");
}
