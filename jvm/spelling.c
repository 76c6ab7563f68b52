#include "jvm/spelling.h"

#include <ctype.h>

#include "base/memory.h"

static const char *skip_type(const char *at, const char *end)
{
    while (at < end && *at == '[')
        at++;
    if (at == end || !*at)
        return NULL;
    if (*at != 'L')
        return strchr("BCDFIJSZV", *at) ? at + 1 : NULL;
    while (at < end && *at && *at != ';' && *at != '|' && *at != '(' && *at != ')' && *at != ' ')
        at++;
    return at < end && (*at == ';' || *at == '|') ? at + 1 : NULL;
}

size_t spelling_descriptor_length(const char *open, const char *end)
{
    const char *at = open + 1;
    while (at && at < end && *at != ')')
        at = skip_type(at, end);
    at = at && at < end ? skip_type(at + 1, end) : NULL;
    return at ? (size_t)(at - open) : 0;
}

/* Where the last balanced parentheses open: C++ has others in templates and `(anonymous namespace)`. */
static size_t find_signature(const char *name, size_t length)
{
    const char *close = memrchr(name, ')', length);
    if (!close || memmem(close, length - (size_t)(close - name), "::", 2))
        return length;
    int depth = 0;
    for (const char *at = close; at > name; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0) /* `adapters(0x…)` holds an address, not a signature */
            return at[-1] == ' ' || at[1] == '0' ? length : (size_t)(at - name);
    }
    return length;
}

/* On short texts, strstr is several times quicker than memmem. */
static const char *find_within(const char *text, size_t length, const char *part)
{
    const char *found = strstr(text, part);
    return found && found + strlen(part) <= text + length ? found : NULL;
}

static bool is_compiler_clone(const char *name, size_t length)
{
    static const char *const tails[] = {".so",         ".cold",  ".part.",    ".isra.",
                                        ".constprop.", ".dylib", ".lto_priv."};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        const char *found = find_within(name, length, tails[i]);
        const char *after = found ? found + strlen(tails[i]) : NULL;
        if (after && (after == name + length || isdigit((unsigned char)after[*after == '.'])))
            return true;
    }
    return false;
}

static bool names_a_class(const char *name, size_t length)
{
    const char *dot = memrchr(name, '.', length);
    bool array = length > 2 && memcmp(name + length - 2, "[]", 2) == 0;
    return array || (dot && isupper((unsigned char)dot[1]) && !memchr(name, '/', length));
}

/* Java without a type suffix: a qualified name, as against a C symbol, a C++ name, a path or a stub. */
static bool looks_like_java(const char *name, size_t length)
{
    if (!length || strchr("/[<", *name) || strcspn(name, " @\"=") < length)
        return false;
    const char *colon = memchr(name, ':', length);
    if (colon) /* perf-map-agent's java/lang/String::length, or a native image's java.lang.String::length */
        return memchr(name, '/', (size_t)(colon - name)) ||
               (islower((unsigned char)*name) && colon[1] == ':' &&
                names_a_class(name, (size_t)(colon - name)));
    return memchr(name, '.', length) && !is_compiler_clone(name, length);
}

/* Unlike ctype.h's tests, it needs no table of the thread's locale. */
static bool is_between(char character, char least, char most)
{
    return character >= least && character <= most;
}

/* Stricter, as Go, Python and .NET qualify names too: a lower-case package, then a capitalised class. */
static bool only_java_looks_so(const char *name, size_t length)
{
    size_t package = 0;
    while (package < length && (is_between(name[package], 'a', 'z') || is_between(name[package], '0', '9')))
        package++;
    static const char *const roots[] = {"java.", "javax.", "jdk.", "sun.", "com.", "org."};
    bool rooted = package && name[package] == '/';
    for (size_t i = 0; i < COUNT_OF(roots) && !rooted; i++)
        rooted = text_starts_with(name, roots[i]);
    for (size_t at = package; rooted && at + 1 < length; at++) {
        /* In com.shop/Cart.total the package has dots, and a slash ends it. */
        if (is_between(name[at + 1], 'A', 'Z') && (name[at] == name[package] || name[at] == '/'))
            return strchr(name + at + 1, '.') || strchr(name + at + 1, ':');
        if (name[at] == '.' && name[package] == '/')
            break;
    }
    return false;
}

static bool is_jvm_code(const char *name, size_t length)
{
    static const char *const marks[] = {"::", " stub", " Runtime ", " adapters", "libjvm.so"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (find_within(name, length, marks[i]))
            return true;
    return false;
}

struct spelling_parts spelling_locate(const char *spelling, size_t length)
{
    struct spelling_parts parts = {0};
    size_t digits = length;
    while (digits > 0 && isdigit((unsigned char)spelling[digits - 1]))
        digits--;
    parts.line = digits > 1 && digits < length && spelling[digits - 1] == ':' ? digits - 1 : length;

    const char *tick = memchr(spelling, '`', parts.line);
    if (tick && memmem(spelling, (size_t)(tick - spelling), ".so", 3))
        parts.name = (size_t)(tick + 1 - spelling);
    parts.signature = parts.name + find_signature(spelling + parts.name, parts.line - parts.name);
    return parts;
}

struct spelling_parts spelling_split(const char *spelling, size_t length, enum frame_type stated)
{
    struct spelling_parts parts = spelling_locate(spelling, length);
    parts.type = stated;
    const char *name = spelling + parts.name;
    size_t name_length = parts.signature - parts.name;
    parts.is_class =
        (parts.type == FRAME_INLINED || parts.type == FRAME_KERNEL) && names_a_class(name, name_length);
    if (parts.type == FRAME_NATIVE && !parts.name && looks_like_java(name, name_length))
        parts.type = FRAME_JAVA;
    else if (parts.type == FRAME_NATIVE && is_jvm_code(spelling, parts.signature))
        parts.type = FRAME_JVM;
    parts.java = parts.type <= FRAME_INLINED;
    parts.surely_java = parts.java && only_java_looks_so(name, name_length);
    parts.proves_jvm = parts.type <= FRAME_C1 || parts.surely_java;
    return parts;
}

void spelling_use_dots(struct text *name)
{
    text_replace(name, '/', '.');
    char *colons = strchr(name->data, ':');
    if (colons && (colons[1] == ':' || colons[1] == '.')) {
        size_t extra = strspn(colons, ":.") - 1;
        memmove(colons, colons + extra, strlen(colons + extra) + 1);
        *colons = '.';
        name->length -= extra;
    }
}

static void keep_part(struct text *text, size_t start, size_t end)
{
    memmove(text->data, text->data + start, end - start);
    text_truncate(text, end - start);
}

bool spelling_from_perf_map(struct text *symbol)
{
    size_t end = strcspn(symbol->data, "("), start = strcspn(symbol->data, " ");
    char *class_end = strstr(symbol->data, ";:");
    if (*symbol->data == 'L' && class_end && class_end < symbol->data + end) {
        *class_end = ':';
        start = 1;
    } else if (start < end && text_ends_with(symbol->data, ")") &&
               looks_like_java(symbol->data + start + 1, end - start - 1) &&
               !memchr(symbol->data, ':', end)) {
        start++;
    } else if (looks_like_java(symbol->data, end) && only_java_looks_so(symbol->data, end)) {
        start = 0;
    } else {
        return false;
    }
    keep_part(symbol, start, end);
    spelling_use_dots(symbol);
    return true;
}

/* The digest is of the signature: 40 hexadecimal digits or, from GraalVM for JDK 22, 22 letters and digits.
 */
static bool ends_in_digest(const char *digest)
{
    enum { OLD_LENGTH = 40, NEW_LENGTH = 22 };
    size_t length = strlen(digest), digits = 0, capitals = 0;
    for (const char *at = digest; isalnum((unsigned char)*at); at++) {
        digits += isdigit((unsigned char)*at) != 0;
        capitals += isupper((unsigned char)*at) != 0;
    }
    /* A name in camel case has fewer capitals than a digest nearly always does. */
    return length == OLD_LENGTH ? strspn(digest, "0123456789abcdef") == length
                                : length == NEW_LENGTH && digits + capitals > NEW_LENGTH / 3;
}

bool spelling_from_native_image(struct text *symbol)
{
    size_t end = strcspn(symbol->data, "(");
    char *digest = strrchr(symbol->data, '_'), *method = strchr(symbol->data, '_');
    if (memmem(symbol->data, end, "::", 2) && !memchr(symbol->data, '/', end) &&
        looks_like_java(symbol->data, end)) {
        text_truncate(symbol, end);
        spelling_use_dots(symbol);
    } else if (isupper((unsigned char)*symbol->data) && method < digest && ends_in_digest(digest + 1)) {
        *method = '.';
        text_truncate(symbol, (size_t)(digest - symbol->data));
    } else {
        return false;
    }
    return true;
}

struct name_parts name_split(const char *name, bool java)
{
    struct name_parts parts = {.signature = find_signature(name, strlen(name))};
    if (java) {
        const char *dot = memrchr(name, '.', parts.signature);
        const char *package = dot ? memrchr(name, '.', (size_t)(dot - name)) : NULL;
        parts.method = dot ? (size_t)(dot + 1 - name) : 0;
        parts.type = package ? (size_t)(package + 1 - name) : 0;
        return parts;
    }
    /* A step or a bean is often named after its class. */
    size_t package = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789.");
    if (package && package < parts.signature && name[package - 1] == '.' &&
        isupper((unsigned char)name[package]) && memchr(name, '.', package - 1))
        parts.type = parts.method = package;
    int depth = 0;
    for (size_t at = 0; at + 2 < parts.signature; at++) {
        depth += (name[at] == '<') - (name[at] == '>');
        if (depth == 0 && name[at] == ':' && name[at + 1] == ':') {
            parts.type = parts.method;
            parts.method = at + 2;
        }
    }
    return parts;
}
