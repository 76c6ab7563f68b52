/*
 * The libFuzzer entry point: any bytes are read as a file, and what is accepted is judged and written. The
 * reader is chosen by content, so each folder of corpus/ makes this the target of one reader.
 */
#include <sys/mman.h>
#include <unistd.h>

#include "base/platform.h"
#include "diff/study.h"
#include "parse/read_file.h"
#include "render/text/json.h"
#include "render/text/markdown.h"
#include "tree/path/starts.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void judge(struct catalog *catalog, const struct recording *recording, int side_count)
{
    struct side side = {.label = "fuzz", .recordings = {&recording, 1, 1}};
    struct study_options options = {
        &(struct measure_options){.measure = MEASURE_UNSTATED, .unit = UNIT_UNSTATED},
        &(struct build_options){0},
        &(struct result_options){.normalize = false},
    };
    struct study study;
    struct error err;
    if (study_run(&study, catalog, (struct side[]){side, side}, side_count, options, &err) == 0) {
        if (study.result.is_diff && study.result.verdict != VERDICT_UNCHANGED)
            abort();
        FILE *nowhere = memory_require(fopen("/dev/null", "w"));
        json_write(nowhere, json_of_result(&study.result));
        markdown_write(nowhere, &study.result, NULL);
        fclose(nowhere);
    }
    study_free(&study);
}

static void read_and_judge(const struct input_file *file, size_t choices)
{
    struct recording recording;
    struct error err;
    pattern_list signatures = read_signatures();
    if (read_file(file, &(struct read_options){.skip_bad_lines = choices % 2, .is_joined = choices % 3},
                  &signatures, NULL, &recording, &err) == READ_DONE) {
        struct naming_options naming = {0};
        struct catalog catalog;
        catalog_init(&catalog, &naming, NULL);
        if (catalog_adopt(&catalog, &recording, &err) == 0) {
            starts_follow(&catalog, (struct recording *[]){&recording}, 1);
            judge(&catalog, &recording, 1 + (int)(choices / 2 % 2));
        }
        catalog_free(&catalog);
    }
    recording_free(&recording);
    pattern_list_free(&signatures);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    platform_prepare();
    int descriptor = memfd_create("input", 0);
    if (write(descriptor, bytes, size) != (ssize_t)size)
        abort();
    char *path = text_format("/proc/self/fd/%d", descriptor);
    input_files files = {0};
    if (paths_expand(path, &files, &(struct error){0}) == 0)
        ARRAY_EACH (file, files)
            read_and_judge(file, size);
    input_files_free(&files);
    free(path);
    close(descriptor);
    return 0;
}
