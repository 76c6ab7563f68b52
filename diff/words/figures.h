/* Numbers as people read them. Each is returned by value, so a call can be an argument: amount(...).text. */
#pragma once

#include "tree/facts.h"
#include "tree/measure.h"

struct figure {
    char text[48];
};

/* "287 ms", "1.87 s", "28.7 samples", "4.2 MB". */
struct figure amount(double value, enum unit unit);

/* The same where a heading names the unit: samples are bare numbers. */
struct figure short_amount(double value, enum unit unit);

/* With its sign. */
struct figure signed_amount(double value, enum unit unit);

/* `part` as a share of `whole`: "49%", "2.5%", "0%". */
struct figure percent(double part, double whole);

/* "5,254", "0.5". */
struct figure plain_number(double value);

/* "+412". */
struct figure signed_number(double value);

/* "1 run", "12 runs". */
struct figure counted(double count, const char *noun);

/* A fact that is known, with its unit: "43 s", "47.9 ms", "5,254". */
struct figure fact_figure(const struct facts *facts, enum fact fact);
