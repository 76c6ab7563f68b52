#include "render/page/page_blocks.h"

#include <libdeflate.h>
#include <stdint.h>

#include "base/memory.h"

struct queue {
    FILE *out;
    struct page_blocks blocks;
};

struct packing {
    struct range block;
    char *text;
};

/* Without padding, which atob does not need. Reads up to two bytes past `length`. */
static char *encode_base64(const uint8_t *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = memory_resize(NULL, length / 3 + 2, 4), *at = text;
    for (size_t i = 0; i < length; i += 3) {
        unsigned group = (unsigned)(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]);
        for (int shift = 18; shift >= 0; shift -= 6)
            *at++ = digits[group >> shift & 63];
    }
    text[(length * 4 + 2) / 3] = '\0';
    return text;
}

static void pack_block(void *context, void *item)
{
    /* A small page is sent about, and packing it well takes a few milliseconds. */
    enum { FASTEST_LEVEL = 1, GOOD_LEVEL = 6, SMALL_BLOCK = 256 * 1024 };
    struct packing *packing = item;
    const struct page_blocks *blocks = &((struct queue *)context)->blocks;
    byte_list bytes = blocks->fill(blocks->context, packing->block.first);
    struct libdeflate_compressor *compressor =
        memory_require(libdeflate_alloc_compressor(bytes.count <= SMALL_BLOCK ? GOOD_LEVEL : FASTEST_LEVEL));
    size_t room = libdeflate_zlib_compress_bound(compressor, bytes.count);
    uint8_t *deflated = memory_zeroed(room + 2, 1);
    size_t length = libdeflate_zlib_compress(compressor, bytes.count ? bytes.items : deflated, bytes.count,
                                             deflated, room);
    deflated[length] = deflated[length + 1] = 0;
    packing->text = encode_base64(deflated, length);
    free(deflated);
    free(bytes.items);
    libdeflate_free_compressor(compressor);
}

static bool write_block(void *context, void *item)
{
    const struct packing *packing = item;
    const struct queue *queue = context;
    fprintf(queue->out, "<script type=\"application/zlib\" data-block=\"%s\">%s</script>\n",
            queue->blocks.keys[packing->block.first], packing->text);
    free(packing->text);
    return true;
}

void page_blocks_write(FILE *out, struct page_blocks blocks, struct cores *cores)
{
    pipeline_run(&(struct pipeline){&(struct queue){out, blocks}, sizeof(struct packing), .work = pack_block,
                                    .commit = write_block, .count = blocks.count, .batch = 1},
                 cores);
}
