/* ctimer and itimer fire at most once a kernel tick, whatever interval they were asked for. */
#pragma once

#include "tree/run.h"

/* The interval at which a run's cpu samples really came. */
double delivered_interval_ms(const struct run *run);
