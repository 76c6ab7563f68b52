/* From the commands and the options that vary them to the sides of an experiment. */
#pragma once

#include "cli/record_settings.h"

/* It refuses what could not be recorded truly. The caller frees the list, even on failure. */
int make_variants(variant_list *variants, const struct settings *settings, const struct record_settings *own,
                  struct error *err);

/* Fails if they cannot run at once. */
int check_lockstep(const variant_list *variants, const struct record_settings *own, struct error *err);
