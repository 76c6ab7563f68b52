/*
 * Protobuf messages that follow each other read as one, so each sample, function and string is packed by
 * itself. A spelling is a function and a location; its name is the function's, and with its type's suffix the
 * system name.
 */
#include "render/text/pprof.h"

#include <libdeflate.h>
#include <math.h>

#include "base/schemas/pprof.pb-c.h"

/* Higher levels take several times as long, for a tenth less. */
enum { GZIP_LEVEL = 3, ONLY_MAPPING = 1 };

struct packer {
    struct gathered_side side;
    struct intern strings;
    ARRAY(uint8_t) bytes;
    ARRAY(uint64_t) locations;
};

static void pack(struct packer *packer, const Pprof__Profile *part)
{
    ARRAY_RESERVE(packer->bytes, packer->bytes.count + pprof__profile__get_packed_size(part));
    packer->bytes.count += pprof__profile__pack(part, packer->bytes.items + packer->bytes.count);
}

static int64_t string_index(struct packer *packer, const char *string)
{
    return intern_add(&packer->strings, string, strlen(string));
}

static Pprof__ValueType type_of(struct packer *packer, const struct gathered *measure)
{
    Pprof__ValueType type = PPROF__VALUE_TYPE__INIT;
    type.type =
        string_index(packer, catalog_measure(packer->side.gatherer.catalog, measure->header.measure)->key);
    type.unit = string_index(packer, measure->is_time                     ? "nanoseconds"
                                     : measure->header.unit == UNIT_BYTES ? "bytes"
                                                                          : "count");
    return type;
}

static void pack_heading(struct packer *packer)
{
    Pprof__ValueType types[MOST_MEASURES], *type_list[MOST_MEASURES];
    for (int i = 0; i < packer->side.count; i++) {
        types[i] = type_of(packer, &packer->side.measures[i]);
        type_list[i] = &types[i];
    }
    /* Without a mapping that says it has its functions, pprof looks for a binary to take symbols from. */
    Pprof__Mapping mapping = PPROF__MAPPING__INIT, *mappings = &mapping;
    mapping.id = ONLY_MAPPING;
    mapping.has_functions = true;
    int64_t comment = string_index(packer, packer->side.comment);
    Pprof__Profile part = PPROF__PROFILE__INIT;
    part.n_sample_types = (size_t)packer->side.count;
    part.sample_types = type_list;
    part.n_mappings = part.n_comments = 1;
    part.mappings = &mappings;
    part.comments = &comment;
    part.default_sample_type = types->type;
    part.period_type = types;
    part.period = llround(packer->side.measures->header.interval_ms * 1e6);
    pack(packer, &part);
}

static void pack_sample(struct packer *packer, int measure, uint32_t node, int64_t value)
{
    const struct gatherer *gatherer = &packer->side.gatherer;
    const struct trie_node *nodes = packer->side.measures[measure].trie.nodes.items;
    Pprof__Label label = PPROF__LABEL__INIT, *labels = &label;
    packer->locations.count = 0;
    for (; node; node = nodes[node].parent) {
        const struct interned *spelling = &gatherer->spellings.strings.items[nodes[node].frame];
        /* A thread without a stack stays a frame, as pprof leaves out samples that have none. */
        if (nodes[node].parent || !gatherer->names.items[nodes[node].frame].is_thread ||
            !packer->locations.count)
            ARRAY_PUSH(packer->locations, nodes[node].frame + 1ULL);
        if (!nodes[node].parent && gatherer->names.items[nodes[node].frame].is_thread) {
            label.key = string_index(packer, "thread");
            label.text =
                intern_add(&packer->strings, spelling->text + strlen("["), spelling->length - strlen("[]"));
        }
    }
    int64_t values[MOST_MEASURES] = {0};
    values[measure] = value;
    Pprof__Sample sample = PPROF__SAMPLE__INIT, *samples = &sample;
    sample.n_locations = packer->locations.count;
    sample.locations = packer->locations.items;
    sample.n_values = (size_t)packer->side.count;
    sample.values = values;
    sample.n_labels = label.key != 0;
    sample.labels = &labels;
    Pprof__Profile part = PPROF__PROFILE__INIT;
    part.n_samples = 1;
    part.samples = &samples;
    pack(packer, &part);
}

/* Values are whole, so what rounding takes from one goes to the next, and the total stays right. */
static void pack_samples(struct packer *packer, int measure)
{
    const struct gathered *gathered = &packer->side.measures[measure];
    double owed = 0;
    for (uint32_t node = 1; node < gathered->trie.nodes.count; node++) {
        if (!(gathered->trie.nodes.items[node].weight > 0))
            continue;
        owed += gathered->trie.nodes.items[node].weight * gathered->scale;
        double value = fmin(round(owed), nextafter(0x1p63, 0));
        owed -= round(owed);
        if (value > 0)
            pack_sample(packer, measure, node, (int64_t)value);
    }
}

static void pack_function(struct packer *packer, uint32_t spelling)
{
    const struct gatherer *gatherer = &packer->side.gatherer;
    Pprof__Function function = PPROF__FUNCTION__INIT, *functions = &function;
    Pprof__Line line = PPROF__LINE__INIT, *lines = &line;
    Pprof__Location location = PPROF__LOCATION__INIT, *locations = &location;
    location.id = line.function = function.id = spelling + 1ULL;
    function.name =
        string_index(packer, catalog_text(gatherer->catalog, gatherer->names.items[spelling].name));
    function.system_name = string_index(packer, intern_text(&gatherer->spellings, spelling));
    /* pprof shortens a name that equals its system name, which would drop Java's <init>. */
    function.system_name = function.system_name == function.name ? 0 : function.system_name;
    location.mapping = ONLY_MAPPING;
    location.n_lines = 1;
    location.lines = &lines;
    Pprof__Profile part = PPROF__PROFILE__INIT;
    part.n_functions = part.n_locations = 1;
    part.functions = &functions;
    part.locations = &locations;
    pack(packer, &part);
}

static void write_gzipped(FILE *out, const uint8_t *bytes, size_t size)
{
    struct libdeflate_compressor *compressor = memory_require(libdeflate_alloc_compressor(GZIP_LEVEL));
    size_t room = libdeflate_gzip_compress_bound(compressor, size);
    char *packed = memory_resize(NULL, room, 1);
    fwrite(packed, 1, libdeflate_gzip_compress(compressor, bytes, size, packed, room), out);
    free(packed);
    libdeflate_free_compressor(compressor);
}

int pprof_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                const struct export_options *options, struct error *err)
{
    struct packer packer = {0};
    if (gather_side(&packer.side, catalog, plan, options, err) < 0)
        return -1;
    intern_init(&packer.strings);
    string_index(&packer, "");
    pack_heading(&packer);
    for (int measure = 0; measure < packer.side.count; measure++)
        pack_samples(&packer, measure);
    for (uint32_t spelling = 0; spelling < packer.side.gatherer.names.count; spelling++)
        pack_function(&packer, spelling);
    ARRAY_EACH (string, packer.strings.strings) {
        Pprof__Profile part = PPROF__PROFILE__INIT;
        part.n_strings = 1;
        part.strings = (char **)&string->text;
        pack(&packer, &part);
    }
    write_gzipped(out, packer.bytes.items, packer.bytes.count);
    gathered_side_free(&packer.side);
    intern_free(&packer.strings);
    free(packer.bytes.items);
    free(packer.locations.items);
    return 0;
}
