/* The archive of classes that `tune` trains. */
#pragma once

#include "diff/judge/tuning.h"
#include "record/round.h"

/*
 * Run the command with each of the training's flags: the first until Ready, and any other until it exits.
 * Returns -1 if it was interrupted; any other failure is the remedy's.
 */
int archive_train(struct remedy *remedy, const string_list *training, const struct contender *as_is,
                  const char *path, struct rig *rig, struct error *err);

/* A new string: the full path of a copy in `folder`, named after `stem`, that replaced no file; or NULL. */
char *archive_keep(const char *path, const char *folder, const char *stem, struct error *err);
