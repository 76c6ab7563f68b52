/*
 * Makes the static file need nothing of the machine that it runs on. The libraries, locales and name services
 * there belong to another C library, if there are any. The linker sends each call of X to __wrap_X.
 */
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <langinfo.h>
#include <nss.h>
#include <string.h>
#include <unistd.h>
#include FT_FREETYPE_H

#include "render/picture/fonts.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses the names
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

__typeof__(nl_langinfo) __real_nl_langinfo;
__typeof__(access) __real_access;
__typeof__(FT_New_Face) __real_FT_New_Face;
__typeof__(FcInitLoadConfigAndFonts) __real_FcInitLoadConfigAndFonts;

/* These two services are part of glibc itself. */
__attribute__((constructor)) static void choose_name_services(void)
{
    __nss_configure_lookup("hosts", "files dns");
}

void *__wrap_dlopen(const char *file, int mode)
{
    return NULL;
}

char *__wrap_setlocale(int category, const char *locale)
{
    return "C";
}

/* libarchive converts names to this encoding by itself. */
char *__wrap_nl_langinfo(nl_item item)
{
    return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}

/* In fonts.s. */
extern const FT_Byte regular_font[], regular_font_end[], bold_font[], bold_font_end[];

/* Cairo opens fonts by their paths too, once it has seen that they exist. */
int __wrap_access(const char *path, int mode)
{
    bool is_built_in = strcmp(path, BUILT_IN_REGULAR) == 0 || strcmp(path, BUILT_IN_BOLD) == 0;
    return is_built_in ? 0 : __real_access(path, mode);
}

FT_Error __wrap_FT_New_Face(FT_Library library, const char *path, FT_Long index, FT_Face *face)
{
    if (strcmp(path, BUILT_IN_REGULAR) == 0)
        return FT_New_Memory_Face(library, regular_font, regular_font_end - regular_font, index, face);
    if (strcmp(path, BUILT_IN_BOLD) == 0)
        return FT_New_Memory_Face(library, bold_font, bold_font_end - bold_font, index, face);
    return __real_FT_New_Face(library, path, index, face);
}

/* Without its configuration, fontconfig would complain on stderr. */
FcConfig *__wrap_FcInitLoadConfigAndFonts(void)
{
    FcConfig *empty = FcConfigCreate();
    FcChar8 *file = FcConfigGetFilename(empty, NULL);
    if (!file)
        return empty;
    FcStrFree(file);
    FcConfigDestroy(empty);
    return __real_FcInitLoadConfigAndFonts();
}

/* Of the libraries that static.mk leaves out, libcurl calls these whatever the URL. */
int libssh2_init(int flags)
{
    return 0;
}

const char *idn2_check_version(const char *least)
{
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
