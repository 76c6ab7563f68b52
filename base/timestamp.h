/* RFC 3339 times, as Kubernetes writes them. */
#pragma once

/* Read 2027-01-02T10:00:43Z, with any fraction or offset, or a space for the T, as seconds since 1970.
 * Returns its end, or NULL. */
const char *timestamp_parse(const char *text, double *seconds);
