#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

#ifndef JFLAME_STATIC
int library_load(void *table, const char *file, const char *const *names, const char *purpose,
                 struct error *err)
{
    void *library = dlopen(file, RTLD_LAZY);
    for (char *slot = table; *names; names++, slot += sizeof(void *)) {
        void *function = library ? dlsym(library, *names) : NULL;
        if (!function)
            return error_set(err, "%s: it needs the library %s, which cannot be loaded (%s); install that",
                             purpose, file, dlerror());
        memcpy(slot, &function, sizeof function);
    }
    return 0;
}
#endif
