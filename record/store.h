/* The folders that an experiment writes, as docs/inputs.md describes them. Only their owner can read them. */
#pragma once

#include <jansson.h>

#include "record/site.h"
#include "record/variant.h"

struct store {
    char *path, *staging;
    string_list sides;  /* their folders, which are made with the first start */
    json_t *experiment; /* all that must be the same for runs to be repeats */
    json_t *open_jars;  /* of all sides; a script may name jars that the command does not */
    unsigned number;    /* of the next round's folders */
};

/* With the folders above it. */
int store_make_folder(const char *folder, struct error *err);

/* `manner` names what the variants do not say. It refuses a folder that holds another experiment. */
int store_open(struct store *store, const char *path, const variant_list *variants, const char *manner,
               const struct site *site, struct error *err);
void store_close(struct store *store);

/* Refuses jars that were built again since the side's earlier runs. `open_jars` may be NULL. */
int store_check_jars(struct store *store, size_t side, json_t *open_jars, struct error *err);

/* Put a start aside. `recording` is a file to copy to `name` in the start's folder, or NULL. */
int store_stage(struct store *store, size_t side, json_t *description, const char *recording,
                const char *name, struct error *err);

/* Add the first bytes of one more file, which loses the rest. */
int store_stage_head(struct store *store, size_t side, const char *source, off_t length, const char *name,
                     struct error *err);

/* Add the starts that were put aside, one for each side. */
int store_commit(struct store *store, struct error *err);
