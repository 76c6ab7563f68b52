#include "parse/wrapping/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/memory.h"

struct layer_kind {
    const char *magic;
    size_t magic_length;
    const char *name; /* for a byte-order mark, iconv's name of the encoding */
    void (*start)(struct decoder *decoder);
    const char *(*decode)(struct decoder *decoder, struct window *input, struct window *output);
    void (*end)(struct decoder *decoder);
};

struct gzip {
    struct inflate_state state;
    struct isal_gzip_header header;
    bool in_body;
};

struct decoder {
    const struct layer_kind *kind;
    bool complete;
    union {
        ZSTD_DStream *zstd;
        struct gzip *gzip;
        iconv_t text;
    };
};

static void zstd_start(struct decoder *decoder)
{
    decoder->zstd = memory_require(ZSTD_createDStream());
    /* By default it refuses what `zstd --long=28` and up write. */
    ZSTD_DCtx_setParameter(decoder->zstd, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
}

static const char *zstd_decode(struct decoder *decoder, struct window *input, struct window *output)
{
    ZSTD_inBuffer in = {input->bytes, input->size, input->used};
    ZSTD_outBuffer out = {output->bytes, output->size, output->used};
    size_t status = ZSTD_decompressStream(decoder->zstd, &out, &in);
    if (in.pos > input->used || out.pos > output->used)
        decoder->complete = status == 0;
    input->used = in.pos;
    output->used = out.pos;
    memory_require(ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation ? NULL : decoder);
    return ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL;
}

static void zstd_end(struct decoder *decoder)
{
    ZSTD_freeDStream(decoder->zstd);
}

static void gzip_start(struct decoder *decoder)
{
    decoder->gzip = memory_zeroed(1, sizeof *decoder->gzip);
    isal_inflate_init(&decoder->gzip->state);
}

static const char *gzip_decode(struct decoder *decoder, struct window *input, struct window *output)
{
    struct gzip *gzip = decoder->gzip;
    struct inflate_state *state = &gzip->state;
    if (decoder->complete && input->used == input->size)
        return NULL;
    if (decoder->complete) { /* another member follows, as `cat` leaves them */
        isal_inflate_reset(state);
        gzip->in_body = false;
    }
    size_t room = output->size - output->used;
    state->next_in = (uint8_t *)input->bytes + input->used;
    state->avail_in = (uint32_t)(input->size - input->used);
    state->next_out = (uint8_t *)output->bytes + output->used;
    state->avail_out = room > UINT32_MAX ? UINT32_MAX : (uint32_t)room;
    state->crc_flag = ISAL_GZIP_NO_HDR_VER;
    /* isal_inflate would read the header too, but forgets its flags where the input comes in pieces. */
    int status = gzip->in_body ? isal_inflate(state) : isal_read_gzip_header(state, &gzip->header);
    input->used = input->size - state->avail_in;
    output->used = (size_t)((char *)state->next_out - output->bytes);
    decoder->complete = gzip->in_body && state->block_state == ISAL_BLOCK_FINISH;
    gzip->in_body |= status == ISAL_DECOMP_OK;
    if (status >= 0)
        return NULL;
    return status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum"
           : gzip->in_body                   ? "invalid block"
                                             : "invalid header";
}

static void gzip_end(struct decoder *decoder)
{
    free(decoder->gzip);
}

static void charset_start(struct decoder *decoder)
{
    decoder->text = iconv_open("UTF-8", decoder->kind->name);
    memory_require((intptr_t)decoder->text == -1 ? NULL : decoder);
}

static const char *charset_decode(struct decoder *decoder, struct window *input, struct window *output)
{
    char *in = input->bytes + input->used, *out = output->bytes + output->used;
    size_t in_left = input->size - input->used, out_left = output->size - output->used;
    bool bad = iconv(decoder->text, &in, &in_left, &out, &out_left) == (size_t)-1 && errno == EILSEQ;
    input->used = input->size - in_left;
    output->used = output->size - out_left;
    decoder->complete = in_left == 0;
    return bad ? "invalid character" : NULL;
}

static void charset_end(struct decoder *decoder)
{
    iconv_close(decoder->text);
}

static const struct layer_kind layer_kinds[] = {
    {"\x28\xb5\x2f\xfd", 4, "zstd", zstd_start, zstd_decode, zstd_end},
    /* pzstd opens with a skippable frame */
    {"\x50\x2a\x4d\x18", 4, "zstd", zstd_start, zstd_decode, zstd_end},
    {"\x1f\x8b", 2, "gzip", gzip_start, gzip_decode, gzip_end},
    {"\xff\xfe\0\0", 4, "UTF-32LE", charset_start, charset_decode, charset_end},
    {"\0\0\xfe\xff", 4, "UTF-32BE", charset_start, charset_decode, charset_end},
    {"\xff\xfe", 2, "UTF-16LE", charset_start, charset_decode, charset_end},
    {"\xfe\xff", 2, "UTF-16BE", charset_start, charset_decode, charset_end},
};

struct decoder *decoder_for(const char *head, size_t length)
{
    for (const struct layer_kind *kind = layer_kinds; kind < layer_kinds + COUNT_OF(layer_kinds); kind++) {
        if (length < kind->magic_length || memcmp(head, kind->magic, kind->magic_length) != 0)
            continue;
        struct decoder *decoder = memory_zeroed(1, sizeof *decoder);
        decoder->kind = kind;
        kind->start(decoder);
        return decoder;
    }
    return NULL;
}

void decoder_free(struct decoder *decoder)
{
    decoder->kind->end(decoder);
    free(decoder);
}

const char *decoder_decode(struct decoder *decoder, struct window *input, struct window *output)
{
    return decoder->kind->decode(decoder, input, output);
}

bool decoder_may_end(const struct decoder *decoder)
{
    return decoder->complete;
}

const char *decoder_name(const struct decoder *decoder)
{
    return decoder->kind->name;
}
