/* The remedies that suit a JDK and a start. None makes the JVM less safe. */
#pragma once

#include "diff/judge/tuning.h"
#include "record/variant.h"

/* In flags, it stands for the path of the archive that is yet to be trained. */
#define ARCHIVE_PLACEHOLDER "archive"

/* Fill in the remedies, the omissions and the training. Their flags are to follow the command's own. */
void remedies_choose(struct tuning *tuning, const struct facts *facts, const struct variant *variant);

/* The start with a remedy. Call variant_free. */
struct variant remedy_apply(const struct remedy *remedy, const struct variant *variant, const char *archive);
