/* The clock, and the kernel's small files. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/memory.h"
#include "base/text.h"

/* Monotonic. */
double now_ms(void);

/* Replace `text` with the file at a formatted path. It is empty, and false is returned, if that fails. */
bool read_whole(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Write a folder's existing file. Sets errno on failure. */
bool write_setting(const char *folder, const char *name, const char *value);

/* Copy all of a file into an open one. Sets errno on failure. */
bool copy_into(int out, const char *path);

/* The number after `key` in the text, or -1. */
double number_after(const char *text, const char *key);

typedef ARRAY(pid_t) pid_list;

/* The processes in /proc, or a process's threads, oldest first. The caller frees the list. */
pid_list list_processes(void);
pid_list list_threads(pid_t process);

/* What a process has open: paths, and names such as socket:[INODE]. The caller frees the list. */
string_list list_open_files(pid_t process);

/* -1 if the process is gone. */
pid_t parent_of(pid_t process);

/* R for runnable, S for sleeping and so on; 0 if the thread is gone. */
char thread_state(pid_t process, pid_t thread);

/* Whether it sleeps with no deadline until another thread wakes it. False if the kernel does not say. */
bool thread_awaits_another(pid_t process, pid_t thread);

/* It follows no link, and stays on the folder's file system. */
void remove_tree(const char *folder);
