#pragma once

/* One line on stderr. Paths and names in it cannot steer the terminal. */
void print_message(const char *message);
