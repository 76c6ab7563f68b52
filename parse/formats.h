/* The readers. Each is in the file of its name, and docs/inputs.md describes its format. */
#pragma once

#include "parse/reader.h"

extern const struct reader collapsed_reader, jfr_reader, flame_page_reader, steps_reader;
extern const struct reader pprof_reader, otlp_reader, speedscope_reader;
extern const struct reader flame_svg_reader, perf_script_reader, thread_dumps_reader;
extern const struct reader pod_reader, yaml_pod_reader, ready_times_reader, cgroup_reader, fact_file_reader;
extern const struct reader compilation_log_reader, jvm_log_reader, record_file_reader;
