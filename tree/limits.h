/* The most that jflame reads: far above real profiles, and low enough to refuse a runaway file quickly. */
#pragma once

#include <stdint.h>

#define LIMIT_LINE_BYTES (16U << 20)
#define LIMIT_DEPTH 100000U
#define LIMIT_NAMES 4000000U
#define LIMIT_NAME_BYTES (512U << 20)
#define LIMIT_NODES 16000000U
#define LIMIT_TOTAL 0x1p63
#define LIMIT_JSON_BYTES (64U << 20)
#define LIMIT_YAML_BYTES (16U << 20)
#define LIMIT_YAML_DEPTH 100U
#define LIMIT_PROTOBUF_BYTES (256U << 20)
#define LIMIT_PROTOBUF_MEMORY (2048U << 20)
#define LIMIT_FRAMES 1000000000U /* of all samples, in formats whose few bytes can stand for many */

/* An archive's files are held in memory. The limits count those of archives within it too. */
#define LIMIT_ARCHIVE_BYTES (2048U << 20)
#define LIMIT_ARCHIVE_FILES 100000U
#define LIMIT_ARCHIVE_DEPTH 3U

#define LIMIT_JFR_CHUNK_BYTES (1024U << 20)
#define LIMIT_JFR_METADATA_BYTES (16U << 20)
#define LIMIT_JFR_CONSTANTS 16000000U /* in one chunk */
#define LIMIT_TIMED_SAMPLES 64000000U

/* The constants that a chunk's events refer to may add up to this many times its size. */
#define LIMIT_JFR_EXPANSION 500U

/* A compressed file may expand to the allowance plus this many times its size. Real ones reach about 100. */
#define LIMIT_EXPANSION 2000U
#define LIMIT_EXPANSION_ALLOWANCE ((uint64_t)512 << 20)
