/*
 * The set-up in a JVM's options and properties. They hold secrets, so all that is kept is file names without
 * their folders, and flags' names with switches or numbers.
 */
#pragma once

#include "base/text.h"
#include "tree/facts.h"

/* Zeroed, it is empty. */
struct launch_options {
    char *arguments;       /* joined by spaces, as the JVM gives them */
    string_list disguised; /* properties and flags whose values hold what looks like more options */
};

/* The first call counts. */
void launch_options_set(struct launch_options *options, const char *arguments);
void launch_options_add_flag(struct launch_options *options, const char *name, const char *value);
void launch_options_add_property(struct launch_options *options, const char *key, const char *value,
                                 enum provenance provenance, struct facts *facts);

/* Add what the arguments say to the facts, and free them. */
void launch_options_finish(struct launch_options *options, enum provenance provenance, struct facts *facts);

/* From any of the ways in which a JVM writes its version. */
void observe_jdk(struct facts *facts, enum provenance provenance, const char *version);
void observe_vm(struct facts *facts, enum provenance provenance, const char *name);

/* `size` is a number of bytes, which may end in K, M, G or T. */
void observe_heap(struct facts *facts, enum provenance provenance, const char *size);
