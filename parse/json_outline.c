#include "parse/json_outline.h"

enum { PIECE_BYTES = 32 << 10 };

static void add_piece(struct json_outline *outline, struct range piece, struct text *frame)
{
    text_printf(frame, "%zu", outline->pieces.count);
    ARRAY_PUSH(outline->pieces, piece);
}

/* The text outside the long lists, with its lines where they were. Jansson checks it, and later each piece.
 */
static struct text cut_out_lists(struct json_outline *outline, int list_depth)
{
    const char *file = outline->file.data;
    struct text frame = {0};
    size_t piece = 0; /* where the open one starts; 0 outside a long list */
    bool in_string = false, is_escaped = false;
    text_put(&frame, "");
    for (size_t at = 0, depth = 0; at < outline->file.length; at++) {
        int mark = in_string ? 0 : (unsigned char)file[at];
        in_string ^= file[at] == '"' && !is_escaped;
        is_escaped = in_string && file[at] == '\\' && !is_escaped;
        depth += (mark == '[' || mark == '{') - (mark == ']' || mark == '}');
        bool ends = piece && depth == (size_t)list_depth;
        bool cuts = piece && mark == ',' && depth == (size_t)list_depth + 1 && at - piece >= PIECE_BYTES;
        if (ends || cuts)
            add_piece(outline, (struct range){piece, at}, &frame);
        if (!piece || ends || cuts || mark == '\n')
            text_add(&frame, file + at, 1);
        if (cuts || (mark == '[' && depth == (size_t)list_depth + 1))
            piece = at + 1;
        else if (ends)
            piece = 0;
    }
    return frame;
}

int json_outline_read(struct json_outline *outline, struct source *source, const char *path, int depth,
                      struct error *err)
{
    *outline = (struct json_outline){.path = path, .cores = source_cores(source)};
    if (json_file_text(source, path, &outline->file, err) < 0)
        return -1;
    struct text frame = cut_out_lists(outline, depth);
    int line;
    outline->root = json_decode(&frame, &line);
    free(frame.data);
    return outline->root ? 0 : json_refuse(path, line, err);
}

void json_outline_free(struct json_outline *outline)
{
    json_decref(outline->root);
    free(outline->file.data);
    free(outline->pieces.items);
}

struct walk {
    const struct json_outline *outline;
    const json_t *list;
    int (*visit)(void *context, json_t *element);
    void *context;
    int status;
    struct error *err;
};

struct decoded_piece {
    struct range place; /* in the list */
    struct range bytes;
    struct text text;
    json_t *elements;
    int faulty_line;
};

static void decode_piece(void *context, void *item)
{
    const struct walk *walk = context;
    struct decoded_piece *piece = item;
    size_t number = (size_t)json_number_value(json_array_get(walk->list, piece->place.first));
    piece->bytes = walk->outline->pieces.items[number];
    piece->text.length = 0;
    text_put(&piece->text, "[");
    text_add(&piece->text, walk->outline->file.data + piece->bytes.first,
             piece->bytes.end - piece->bytes.first);
    text_put(&piece->text, "]");
    json_decref(piece->elements);
    piece->elements = json_decode(&piece->text, &piece->faulty_line);
}

static bool visit_piece(void *context, void *item)
{
    struct walk *walk = context;
    struct decoded_piece *piece = item;
    if (!piece->elements) {
        for (size_t at = 0; at < piece->bytes.first; at++)
            piece->faulty_line += walk->outline->file.data[at] == '\n';
        walk->status = json_refuse(walk->outline->path, piece->faulty_line, walk->err);
    }
    for (size_t i = 0; i < json_array_size(piece->elements) && walk->status == 0; i++)
        walk->status = walk->visit(walk->context, json_array_get(piece->elements, i));
    return walk->status == 0;
}

static void release_piece(void *item)
{
    struct decoded_piece *piece = item;
    json_decref(piece->elements);
    free(piece->text.data);
}

int json_outline_each(const struct json_outline *outline, const json_t *list,
                      int (*visit)(void *context, json_t *element), void *context, struct error *err)
{
    struct walk walk = {outline, list, visit, context, .err = err};
    pipeline_run(&(struct pipeline){&walk, sizeof(struct decoded_piece), NULL, decode_piece, visit_piece,
                                    release_piece, json_array_size(list), .batch = 1},
                 outline->cores);
    return walk.status;
}
