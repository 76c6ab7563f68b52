#include "base/zstd_stream.h"

#include <zstd.h>

#include "base/memory.h"
#include "base/platform.h"

struct compressor {
    FILE *out;
    ZSTD_CCtx *context;
    char buffer[128 * 1024];
};

static void compress(struct compressor *compressor, ZSTD_inBuffer input, ZSTD_EndDirective directive)
{
    size_t left;
    do {
        ZSTD_outBuffer output = {compressor->buffer, sizeof compressor->buffer, 0};
        left = ZSTD_compressStream2(compressor->context, &output, &input, directive);
        memory_require(ZSTD_isError(left) ? NULL : compressor);
        fwrite(compressor->buffer, 1, output.pos, compressor->out);
    } while (input.pos < input.size || (directive == ZSTD_e_end && left));
}

static ssize_t write_bytes(void *compressor, const char *bytes, size_t size)
{
    compress(compressor, (ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_continue);
    return (ssize_t)size;
}

static int finish(void *cookie)
{
    struct compressor *compressor = cookie;
    compress(compressor, (ZSTD_inBuffer){"", 0, 0}, ZSTD_e_end);
    ZSTD_freeCCtx(compressor->context);
    free(compressor);
    return 0;
}

FILE *zstd_stream_open(FILE *out, enum zstd_level level)
{
    struct compressor *compressor = memory_zeroed(1, sizeof *compressor);
    compressor->out = out;
    compressor->context = memory_require(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(compressor->context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(compressor->context, ZSTD_c_compressionLevel, level);
    return memory_require(open_writer(compressor, write_bytes, finish));
}
