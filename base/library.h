/*
 * Libraries that few commands need, loaded on first use so that the others start no slower. List the
 * functions in a macro that applies its argument to each, and call them through a struct:
 *
 *     #define FUNCTIONS(each) each(yaml_parser_parse) each(yaml_parser_delete)
 *     struct libyaml { FUNCTIONS(LIBRARY_MEMBER) } yaml;
 *     if (LIBRARY_LOAD(&yaml, "libyaml-0.so.2", FUNCTIONS, path, err) < 0)
 */
#pragma once

#include <stddef.h>

#include "base/error.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is being declared
#define LIBRARY_MEMBER(name) __typeof__(name) *name;

#ifdef JFLAME_STATIC
#define LIBRARY_ADDRESS(name) name,
#define LIBRARY_LOAD(table, file, functions, purpose, err) \
    (*(table) = (__typeof__(*(table))){functions(LIBRARY_ADDRESS)}, 0)
#else
#define LIBRARY_NAME(name) #name,
#define LIBRARY_LOAD(table, file, functions, purpose, err) \
    library_load(table, file, (const char *const[]){functions(LIBRARY_NAME) NULL}, purpose, err)
#endif

/* Fill the table with the functions' addresses, in order. `purpose`, such as an input's path, is for errors.
 */
int library_load(void *table, const char *file, const char *const *names, const char *purpose,
                 struct error *err);
