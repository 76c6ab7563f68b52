#include "base/platform.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <malloc.h>
#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Threads queue for a single arena, but each further one keeps spare memory and 64 MB of addresses. */
enum { MOST_ARENAS = 4 };

void platform_prepare(void)
{
    /* libarchive gives names in the locale's encoding. */
    setlocale(LC_CTYPE, "C.UTF-8");
    struct rlimit addresses = {0};
    getrlimit(RLIMIT_AS, &addresses);
    mallopt(M_ARENA_MAX, addresses.rlim_cur == RLIM_INFINITY ? MOST_ARENAS : 1);
    /* What one stage frees is kept for the next, as fresh pages cost more than the work that fills them. */
    mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

/* For the whole pages inside a block, as faults on small pages are a tenth of a large profile's time. */
void *prefer_huge_pages(void *block, size_t size)
{
    if (size >= HUGE_PAGE) {
        size_t page = (size_t)getpagesize(), lead = -(uintptr_t)block % page;
        madvise((char *)block + lead, (size - lead) / page * page, MADV_HUGEPAGE);
    }
    return block;
}

/* Linux often queues a new thread behind its creator for milliseconds, while another core is idle. */
void move_to_another_core(pthread_t thread)
{
    cpu_set_t allowed, others;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) < 0)
        return;
    others = allowed;
    CPU_CLR(own, &others);
    pthread_setaffinity_np(thread, sizeof others, &others);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

/* A pipe holds 64 KB by default, so its writer and reader would wait for each other all the time. */
void widen_pipe(int descriptor)
{
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
}

int cores_usable(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

const char *program_path(void)
{
    return "/proc/self/exe";
}

bool wildcard_matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

FILE *open_writer(void *context, ssize_t (*write)(void *context, const char *bytes, size_t size),
                  int (*close)(void *context))
{
    return fopencookie(context, "w", (cookie_io_functions_t){.write = write, .close = close});
}
