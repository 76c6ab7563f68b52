/*
 * libpng and libdeflate each deflate on one core, which makes a diff to PNG a fifth slower. So zlib deflates
 * bands of rows on all cores. Each ends on a whole byte, so together they are one stream.
 */
#include "render/picture/png_encode.h"

#include <endian.h>
#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"

enum {
    BAND_PIXELS = 1 << 17, /* many times deflate's window, so that starting afresh costs little */
    LEVEL = 2,             /* flat colours pack well even at a fast level */
};

static const double meters_an_inch = 0.0254;

struct encoder {
    png_structp png;
    const uint8_t *pixels;
    size_t width, height, stride;
    uint32_t checksum;
};

struct band {
    struct range rows;
    ARRAY(uint8_t) plain, packed;
};

static void copy_rows(const struct encoder *encoder, struct band *band)
{
    band->plain.count = (band->rows.end - band->rows.first) * (1 + 3 * encoder->width);
    ARRAY_RESERVE(band->plain, band->plain.count + 1);
    uint8_t *at = band->plain.items;
    for (size_t row = band->rows.first; row < band->rows.end; row++) {
        *at++ = PNG_FILTER_VALUE_NONE;
        const uint32_t *pixel = (const uint32_t *)(encoder->pixels + row * encoder->stride);
        for (const uint32_t *end = pixel + encoder->width; pixel < end; pixel++, at += 3)
            memcpy(at, &(uint32_t){htobe32(*pixel << 8)}, 4);
    }
}

static void pack_band(void *context, void *item)
{
    enum { MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };
    const struct encoder *encoder = context;
    struct band *band = item;
    copy_rows(encoder, band);
    z_stream stream = {.next_in = band->plain.items, .avail_in = (uInt)band->plain.count};
    memory_require(deflateInit2(&stream, LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) ==
                           Z_OK
                       ? band
                       : NULL);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in) + FLUSH_BYTES;
    ARRAY_RESERVE(band->packed, stream.avail_out);
    stream.next_out = band->packed.items;
    deflate(&stream, band->rows.end == encoder->height ? Z_FINISH : Z_SYNC_FLUSH);
    band->packed.count = stream.total_out;
    deflateEnd(&stream);
}

static void write_data(const struct encoder *encoder, const void *bytes, size_t length)
{
    png_write_chunk(encoder->png, (png_const_bytep) "IDAT", bytes, length);
}

static bool write_band(void *context, void *item)
{
    struct encoder *encoder = context;
    const struct band *band = item;
    /* Faster than zlib's own. */
    encoder->checksum = libdeflate_adler32(encoder->checksum, band->plain.items, band->plain.count);
    write_data(encoder, band->packed.items, band->packed.count);
    return true;
}

static void release_band(void *item)
{
    struct band *band = item;
    free(band->plain.items);
    free(band->packed.items);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t length)
{
    fwrite(bytes, 1, length, png_get_io_ptr(png));
}

/* With a valid header and our writer, libpng fails only for lack of memory; by default it aborts. */
static void fail(png_structp png, png_const_charp message)
{
    memory_require(NULL);
}

void png_encode(FILE *out, cairo_surface_t *surface, double dots_per_inch, struct cores *cores)
{
    static const uint8_t zlib_header[] = {0x78, 0x5e};
    png_structp png = memory_require(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL));
    png_infop info = memory_require(png_create_info_struct(png));
    struct encoder encoder = {png,
                              cairo_image_surface_get_data(surface),
                              (size_t)cairo_image_surface_get_width(surface),
                              (size_t)cairo_image_surface_get_height(surface),
                              (size_t)cairo_image_surface_get_stride(surface),
                              1};
    png_set_write_fn(png, out, write_bytes, NULL);
    png_set_IHDR(png, info, (png_uint_32)encoder.width, (png_uint_32)encoder.height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_uint_32 per_meter = (png_uint_32)lround(dots_per_inch / meters_an_inch);
    png_set_pHYs(png, info, per_meter, per_meter, PNG_RESOLUTION_METER);
    png_write_info(png, info);
    write_data(&encoder, zlib_header, sizeof zlib_header);
    pipeline_run(&(struct pipeline){&encoder, sizeof(struct band), NULL, pack_band, write_band, release_band,
                                    encoder.height, BAND_PIXELS / encoder.width},
                 cores);
    write_data(&encoder, &(uint32_t){htobe32(encoder.checksum)}, sizeof encoder.checksum);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
}
