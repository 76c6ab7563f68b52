/* Where something was learnt. */
#pragma once

/*
 * Sources see a fact differently: JFR counts classes once a second, and a log counts them all. They are never
 * averaged: a later one in this list replaces an earlier.
 */
enum provenance { FROM_NOWHERE, FROM_STACKS, FROM_JFR, FROM_POD, FROM_LOG, FROM_USER, FROM_RECORD };
