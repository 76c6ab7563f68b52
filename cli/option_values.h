/* Readers of option values. Each stores into `field`, whose type its comment gives. */
#pragma once

#include "cli/options.h"

typedef int option_reader(const struct option_row *row, void *field, const char *value, struct error *err);

option_reader read_flag;      /* bool */
option_reader read_argument;  /* const char * */
option_reader read_arguments; /* argument_list */
option_reader read_text;      /* char *, made printable */
option_reader read_number;    /* double */
option_reader read_choice;    /* an enum, in the order of the row's choices */
option_reader read_pattern;   /* pattern_list */
option_reader read_rename;    /* pattern_list */
option_reader read_prefix;    /* string_list */
option_reader read_kind;      /* measure_id */
option_reader read_unit;      /* enum unit */
option_reader read_event;     /* enum event_choice */
option_reader read_instant;   /* struct instant */
option_reader read_intervals; /* double[MOST_MEASURES] */
option_reader read_idle;      /* struct settings */
option_reader read_limit;     /* limit_list */
option_reader read_minwidth;  /* struct picture_options */
