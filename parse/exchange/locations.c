#include "parse/exchange/locations.h"

#include <inttypes.h>

#include "parse/stacks/collapsed_frame.h"
#include "tree/limits.h"

uint32_t frame_of_function(struct frame_table *frames, const char *name, enum frame_type type)
{
    struct recorded_frame frame = collapsed_frame(name, strlen(name));
    /* A name in brackets is a thread's only if it has an id: here threads are labels. */
    if (frame.lead && frame.thread_id < 0)
        frame = code_frame(name, strlen(name), type);
    if (!frame.lead && frame.type == FRAME_NATIVE)
        frame.type = type;
    return frame_table_add(frames, frame);
}

uint32_t frame_of_address(struct frame_table *frames, const char *file, uint64_t address)
{

    char *name = !*file ? text_format("0x%" PRIx64, address)
                        : text_format(*file == '[' ? "%s" : "[%s]", text_file_name(file));
    uint32_t id = frame_table_add(frames, code_frame(name, strlen(name), FRAME_NATIVE));
    free(name);
    return id;
}

bool locations_push(struct locations *locations, size_t index)
{
    if (index >= locations->ends.count)
        return false;
    for (size_t i = index ? locations->ends.items[index - 1] : 0;
         i < locations->ends.items[index] && locations->stack.count <= LIMIT_DEPTH; i++)
        ARRAY_PUSH(locations->stack, locations->frames.items[i]);
    return true;
}

void locations_free(struct locations *locations)
{
    free(locations->frames.items);
    free(locations->ends.items);
    free(locations->stack.items);
}

struct measured_run *choose_run_of_type(struct run_set *set, const char *type, const char *unit,
                                        bool by_jfrconv)
{
    if (by_jfrconv && strcmp(type, "cpu") == 0)
        return run_set_choose(set, "", strcmp(unit, "count") == 0 ? unit : "");
    return run_set_choose(set, type, unit);
}

void thread_labels_note(struct thread_labels *labels, const char *key, const char *text, int64_t number)
{
    static const char *const names[] = {"thread", "thread.name", "thread name", "thread_name"};
    static const char *const ids[] = {"tid", "thread.id", "thread id", "thread_id"};
    if (*text && text_index_of(key, names, COUNT_OF(names)) >= 0)
        labels->name = text;
    else if (text_index_of(key, ids, COUNT_OF(ids)) >= 0)
        labels->id = *text ? strtol(text, NULL, 10) : number;
}

uint32_t locations_start_stack(struct locations *locations, struct run_set *set, struct thread_labels labels)
{
    locations->stack.count = 0;
    if (!labels.name && labels.id < 0)
        return 0;
    /* async-profiler's label is its frame: [main tid=7]. */
    const char *name = labels.name ? labels.name : "";
    struct recorded_frame thread = collapsed_frame(name, strlen(name));
    if (thread.lead != LEAD_THREAD)
        thread = thread_frame(name, strlen(name), labels.id);
    ARRAY_PUSH(locations->stack, run_set_thread(set, thread.name, thread.length, thread.thread_id));
    return locations->stack.items[0];
}
