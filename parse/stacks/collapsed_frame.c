#include "parse/stacks/collapsed_frame.h"

#include <ctype.h>

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

struct recorded_frame collapsed_bracketed_frame(const char *text, size_t length)
{
    const char *name = text + 1, *end = text + length - 1, *digits = end;
    while (isdigit((unsigned char)digits[-1]))
        digits--;
    size_t before = (size_t)(digits - name), key = strlen("tid=");
    if (digits < end && before >= key && memcmp(digits - key, "tid=", key) == 0)
        return thread_frame(name, before > key ? before - key - 1 : 0, strtol(digits, NULL, 10));
    struct recorded_frame frame = thread_frame(name, length - 2, -1);
    if ((digits < end && before == strlen("CPU-") && starts_with(text, length, "[CPU-")) ||
        starts_with(text, length, "[SCHED_"))
        frame.lead = LEAD_SCHEDULING;
    else if (thread_name_is_placeholder(frame.name, frame.length))
        return code_frame(text, length, FRAME_NATIVE);
    return frame;
}
