/* A failure travels up as one line of text: the place, the cause and the remedy. Only cli/ prints it. */
#pragma once

struct error {
    char message[1024];
};

/* Fill err and return -1, so that a caller can write `return error_set(...)`. */
int error_set(struct error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
