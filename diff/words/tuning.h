/* The words for what `jflame tune` found. Each string is new. */
#pragma once

#include "diff/judge/tuning.h"

char *tuning_headline(const struct tuning *tuning);

/* What was tuned, and with how many starts. */
char *tuning_description(const struct tuning *tuning);

string_list tuning_notes(const struct tuning *tuning);

/* Flags to paste, and the sentence before them. */
struct offer {
    char *sentence;
    const struct remedy *remedy;
};

enum { MOST_OFFERS = 2 };

/* The best, and if that costs peak speed, the best that does not. Returns how many there are. */
size_t tuning_offers(const struct tuning *tuning, struct offer offers[MOST_OFFERS]);

/* For a shell. What gets posted names the archive without its folder. */
char *remedy_flags_in_words(const struct tuning *tuning, const struct remedy *remedy, bool with_folder);

/* "confirmed", "likely faster", or why it failed. A literal, or borrowed. */
const char *remedy_standing(const struct remedy *remedy);

string_list remedy_cost_words(const struct remedy *remedy);

/* Its standing, and then its costs. */
char *remedy_in_brief(const struct remedy *remedy);

/* "-48%", and "-52% to -44%". */
char *remedy_change_in_words(const struct remedy *remedy);
char *remedy_interval_in_words(const struct remedy *remedy);
