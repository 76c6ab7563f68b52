/* The types of option that know about profiles. They are used as those of option_types.h are. */
#pragma once

#include "cli/option_types.h"
#include "cli/settings.h"

extern const struct option_type renames_type, prefixes_type, instant_type, intervals_type, idle_type,
    limits_type, length_type;

#define AS_RENAMES(owner, member) OPTION_FIELD(renames_type, pattern_list, owner, member)
#define AS_PREFIXES(owner, member) OPTION_FIELD(prefixes_type, string_list, owner, member)
#define AS_INSTANT(owner, member) OPTION_FIELD(instant_type, struct instant, owner, member)
#define AS_INTERVALS(owner, member) OPTION_FIELD(intervals_type, double[MOST_MEASURES], owner, member)
#define AS_IDLE(owner, member) OPTION_FIELD(idle_type, struct idle, owner, member)
#define AS_LIMITS(owner, member) OPTION_FIELD(limits_type, limit_list, owner, member)
#define AS_LENGTH(owner, member) OPTION_FIELD(length_type, struct length, owner, member)
