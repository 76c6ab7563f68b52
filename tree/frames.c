#include "tree/frames.h"

struct recorded_frame frame_table_get(const struct frame_table *table, uint32_t id)
{
    const char *name = intern_text(&table->keys, id);
    size_t length = strlen(name);
    const char *tail = name + length;
    struct recorded_frame frame = {name, length, tail[1] % FRAME_TYPE_COUNT, tail[1] / FRAME_TYPE_COUNT, -1};
    if (frame.lead == LEAD_THREAD)
        memcpy(&frame.thread_id, tail + FRAME_TAIL, sizeof frame.thread_id);
    return frame;
}

struct text *frame_display(struct text *text, struct recorded_frame frame)
{
    if (!frame.lead)
        return text_set_printable(text, frame.name, frame.length);
    text_set_printable(text, "[", 1);
    text_add_printable(text, frame.name, frame.length);
    if (frame.thread_id >= 0)
        text_printf(text, "%stid=%ld", frame.length ? " " : "", frame.thread_id);
    text_put(text, "]");
    return text;
}
