/*
 * Each measure is an evented profile: a walk through its tree that opens and closes each frame once, which is
 * far shorter than listing every stack. There can be millions of events, so only the strings go through
 * Jansson.
 */
#include "render/text/speedscope.h"

#include <jansson.h>
#include <math.h>

struct scope_writer {
    FILE *out;
    struct gathered_side side;
    uint32_t *frame_of; /* by spelling: speedscope would keep a method's tiers apart, so they share a frame */
};

static void write_string(FILE *out, const char *before, const char *string)
{
    json_t *value = json_string_nocheck(string);
    fputs(before, out);
    json_dumpf(value, out, JSON_ENCODE_ANY);
    json_decref(value);
}

static void write_frames(struct scope_writer *writer)
{
    const struct gatherer *gatherer = &writer->side.gatherer;
    uint32_t *place_of_name = memory_zeroed(gatherer->catalog->names.count, sizeof *place_of_name), count = 0;
    for (size_t spelling = 0; spelling < gatherer->names.count; spelling++) {
        uint32_t name = gatherer->names.items[spelling].name;
        if (!place_of_name[name]) {
            write_string(writer->out,
                         count ? ",\n{\"name\":" : "\n{\"name\":", catalog_text(gatherer->catalog, name));
            fputc('}', writer->out);
            place_of_name[name] = ++count;
        }
        writer->frame_of[spelling] = place_of_name[name] - 1;
    }
    free(place_of_name);
}

static void write_event(const struct scope_writer *writer, const char *opening, uint32_t spelling, double at)
{
    char digits[DECIMAL_SIZE];
    fputs_unlocked(opening, writer->out);
    fputs_unlocked(text_decimal(digits, writer->frame_of[spelling], 0), writer->out);
    fputs_unlocked(",\"at\":", writer->out);
    if (at == floor(at) && at < 0x1p63)
        fputs_unlocked(text_decimal(digits, (int64_t)at, 0), writer->out);
    else
        fprintf(writer->out, "%.17g", at);
    fputc_unlocked('}', writer->out);
}

/* Returns the time of the last. */
static double write_events(const struct scope_writer *writer, struct gathered *measure)
{
    struct trie_link *links = trie_link_nodes(&measure->trie);
    const struct trie_node *nodes = measure->trie.nodes.items;
    double sum = 0, at = 0;
    for (uint32_t node = links->first_child; node;) {
        fputs_unlocked(node == links->first_child ? "" : ",", writer->out);
        write_event(writer, "\n{\"type\":\"O\",\"frame\":", nodes[node].frame, at);
        sum += nodes[node].weight;
        at = measure->is_time ? round(sum * measure->scale) : sum * measure->scale;
        uint32_t next = links[node].first_child;
        for (; node && !next; node = nodes[node].parent) {
            write_event(writer, ",\n{\"type\":\"C\",\"frame\":", nodes[node].frame, at);
            next = links[node].next_sibling;
        }
        node = next;
    }
    free(links);
    return at;
}

int speedscope_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                     const struct export_options *options, struct error *err)
{
    struct scope_writer writer = {out};
    if (gather_side(&writer.side, catalog, plan, options, err) < 0)
        return -1;
    writer.frame_of = memory_zeroed(writer.side.gatherer.names.count, sizeof *writer.frame_of);
    write_string(out,
                 "{\"$schema\":\"https://www.speedscope.app/"
                 "file-format-schema.json\",\"exporter\":\"jflame\",\"comment\":",
                 writer.side.comment);
    fputs(",\"shared\":{\"frames\":[", out);
    write_frames(&writer);
    fputs("]},\"profiles\":[", out);
    for (int i = 0; i < writer.side.count; i++) {
        struct gathered *measure = &writer.side.measures[i];
        fputs(i ? ",\n" : "\n", out);
        write_string(
            out, "{\"type\":\"evented\",\"name\":", catalog_measure(catalog, measure->header.measure)->key);
        write_string(out, ",\"unit\":",
                     measure->is_time                     ? "nanoseconds"
                     : measure->header.unit == UNIT_BYTES ? "bytes"
                                                          : "none");
        fputs(",\"events\":[", out);
        double end = write_events(&writer, measure);
        fprintf(out, "],\"startValue\":0,\"endValue\":%.17g}", end);
    }
    fputs("]}\n", out);
    free(writer.frame_of);
    gathered_side_free(&writer.side);
    return 0;
}
