#include "jvm/generated.h"

#include "base/haystack.h"
#include "base/pattern.h"

struct rewrite {
    /* a cheap test that spares most names the pattern, and most commands its compilation */
    const char *needle;
    const char *expression, *replacement;
};

#define UUID "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

/* All that apply, in order. A hidden class's suffix is followed by its method, except in an allocation. */
static const struct rewrite frame_rewrites[] = {
    {"$$Lambda", "\\$\\$Lambda(?:\\$\\d+)?(?:[.+_](?:0x)?[0-9a-f]{8,}|\\.\\d+)*(?![\\w])", "$$$$Lambda"},
    {"0x", "(?<=[\\w$])[./+]0x[0-9a-f]{6,}(?:[./]\\d+)?(?=[.$|;\\[]|$)", ""},
    {"$",
     "(LambdaForm\\$\\w*?[A-Z]|\\$\\$(?:StringConcat|TypeSwitch|InjectedInvoker))\\d*(?:\\.\\d+)?(?=\\.|$)",
     "$1"},
    {"$Proxy", "\\$Proxy\\d+", "$$Proxy"},
    {"jdk.proxy", "jdk\\.proxy\\d+", "jdk.proxy"},
    {"com.sun.proxy", "com\\.sun\\.proxy\\.jdk\\.proxy", "com.sun.proxy"},
    {"Generated", "(Generated\\w*Accessor)\\d+", "$1"},
    {"$$", "(\\$\\$\\w*(?:CGLIB|ByGuice))\\$\\$-?[0-9a-f]+(?:_\\d+)?(?![\\w])", "$1"},
    {"CGLIB$", "(CGLIB\\$\\w+)\\$\\d+", "$1"},
    {"$", "(\\$(?:HibernateProxy|HibernateBasicProxy|ByteBuddy|MockitoMock|auxiliary))\\$\\w+", "$1"},
    {"$accessor$", "\\$accessor\\$\\w+", "$$accessor"},
    {"_$$_", "(_\\$\\$_(?:jvst|javassist))[0-9a-f_]+", "$1"},
    {"__", "(\\$[\\w$]*?[^\\W_]|_)__\\d+(?=[$.]|$)", "$1"},
    {"$eval", "\\$eval\\d+", "$$eval"},
    {".so", UUID "-?", ""},
    {".so", "(_(?:x86|aarch)_64)\\d+(?=\\.so)", "$1"},
    {".so", "-?(?<!_|_6)\\d{6,}(?=\\.so)", ""},
    {".so", "^/tmp/(?:[^/`]*/)*", ""},
    {"::h", "::h[0-9a-f]{16}$", ""}, /* Rust's hash of a symbol changes with every build */
    {"@0x", "@0x[0-9a-f]{6,}", ""},
    {"CGLIB$$FastClass", "(FastClass)\\$\\$\\d+", "$1"},
    {"adapters(", "(adapters)\\(0x[0-9a-f]*\\)", "$1"},
    {"0x", "^0x0*[0-9a-f]{12,}$", "[unknown]"},
};

static const struct rewrite thread_rewrites[] = {
    {"@", "@[0-9a-f]{4,8}\\b.*", ""},
    {"-", UUID, ""},
    {".", "/?\\d+(?:\\.\\d+){3}(?::\\d+)?", ""},
    {"", "(?<![[:alnum:]])(?:(?:0x)?[0-9a-f]{7,}|(?=[a-f]*\\d)[0-9a-f]{5,})(?![[:alnum:]])|\\d{5,}", ""},
};

static const struct rewrite pool_rewrites[] = {
    {"", "(?<![[:alnum:]])\\d+(?![[:alnum:]])|(?<=[[:alpha:]]{3})\\d+(?![[:alnum:]])", ""},
};

/* What the others leave of the punctuation. */
static const struct rewrite tidying_rewrites[] = {
    {"", "\\([-_#.:, ]*\\)|\\[[-_#.:, ]*\\]", ""},
    {"", "([-_#.:, ])[-_#.:, ]+", "$1"},
    {"", "^[-_#.:, ]+|[-_#.:,= ]+$", ""},
};

struct generated {
    struct pattern *frames[COUNT_OF(frame_rewrites)], *threads[COUNT_OF(thread_rewrites)];
    struct pattern *pools[COUNT_OF(pool_rewrites)], *tidying[COUNT_OF(tidying_rewrites)];
};

struct generated *generated_new(void)
{
    return memory_zeroed(1, sizeof(struct generated));
}

static void free_patterns(struct pattern **compiled, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pattern_free(compiled[i]);
}

void generated_free(struct generated *rules)
{
    free_patterns(rules->frames, COUNT_OF(frame_rewrites));
    free_patterns(rules->threads, COUNT_OF(thread_rewrites));
    free_patterns(rules->pools, COUNT_OF(pool_rewrites));
    free_patterns(rules->tidying, COUNT_OF(tidying_rewrites));
    free(rules);
}

static void apply(const struct rewrite *rewrites, struct pattern **compiled, size_t count, struct text *name)
{
    struct haystack haystack;
    haystack_init(&haystack, name->data);
    for (size_t i = 0; i < count; i++) {
        if (!haystack_holds(&haystack, rewrites[i].needle))
            continue;
        struct error unused;
        if (!compiled[i])
            compiled[i] = memory_require(
                pattern_compile_rewrite(rewrites[i].expression, rewrites[i].replacement, &unused));
        if (pattern_rewrite(compiled[i], name))
            haystack_init(&haystack, name->data);
    }
}

void generated_strip_frame(struct generated *rules, struct text *name)
{
    if (strpbrk(name->data, "$0123456789"))
        apply(frame_rewrites, rules->frames, COUNT_OF(frame_rewrites), name);
}

void generated_strip_thread(struct generated *rules, struct text *name, bool pooled)
{
    size_t length = name->length;
    apply(thread_rewrites, rules->threads, COUNT_OF(thread_rewrites), name);
    if (pooled)
        apply(pool_rewrites, rules->pools, COUNT_OF(pool_rewrites), name);
    if (name->length != length)
        apply(tidying_rewrites, rules->tidying, COUNT_OF(tidying_rewrites), name);
}
