#include "jvm/generated.h"

#include <stdatomic.h>

#include "base/needles.h"
#include "base/pattern.h"

struct rewrite {
    /* a cheap test that spares most names the pattern, and most commands its compilation */
    const char *needle;
    const char *expression, *replacement;
};

#define COUNTER "\\d*(?:\\.\\d+)?(?=\\.|$)"
#define SCRIPT_HASH "_[0-9a-z]{23,25}(?=[$.])" /* Gradle's */
#define UUID "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

/* All that apply, in order. A hidden class's suffix is followed by its method, except in an allocation. */
static const struct rewrite frame_rewrites[] = {
    {"$$Lambda", "\\$\\$Lambda(?:\\$\\d+)?(?:[.+_](?:0x)?[0-9a-f]{8,}|\\.\\d+)*(?![\\w])", "$$$$Lambda"},
    {"0x", "(?<=[\\w$])[./+]0x[0-9a-f]{6,}(?:[./]\\d+)?(?=[.$|;\\[]|$)", ""},
    {"LambdaForm$", "(LambdaForm\\$\\w*?[A-Z])" COUNTER, "$1"},
    {"$$", "(\\$\\$(?:StringConcat|TypeSwitch|InjectedInvoker))" COUNTER, "$1"},
    {"$Proxy", "\\$Proxy\\d+", "$$Proxy"},
    {"jdk.proxy", "jdk\\.proxy\\d+", "jdk.proxy"},
    {"com.sun.proxy", "com\\.sun\\.proxy\\.jdk\\.proxy", "com.sun.proxy"},
    {"Generated", "(Generated\\w*Accessor)\\d+", "$1"},
    {"$$", "(\\$\\$\\w*(?:CGLIB|ByGuice))\\$\\$-?[0-9a-f]+(?:_\\d+)?(?![\\w])", "$1"},
    {"CGLIB$", "(CGLIB\\$\\w+)\\$\\d+", "$1"},
    {"$Hibernate", "(\\$Hibernate(?:Basic)?Proxy)\\$\\w+", "$1"},
    {"$ByteBuddy$", "(\\$ByteBuddy)\\$\\w+", "$1"},
    {"$MockitoMock$", "(\\$MockitoMock)\\$\\w+", "$1"},
    {"$auxiliary$", "(\\$auxiliary)\\$\\w+", "$1"},
    {"$accessor$", "\\$accessor\\$\\w+", "$$accessor"},
    {"_$$_", "(_\\$\\$_(?:jvst|javassist))[0-9a-f_]+", "$1"},
    {"__", "(\\$[\\w$]*?[^\\W_]|_)__\\d+(?=[$.]|$)", "$1"},
    {"build_", "^(build)" SCRIPT_HASH, "$1"},
    {"settings_", "^(settings)" SCRIPT_HASH, "$1"},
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

struct rule_set {
    const struct rewrite *rewrites;
    struct needles needles;
    struct pattern *_Atomic compiled[COUNT_OF(frame_rewrites)];
};

enum { FRAMES, THREADS, POOLS, TIDYING, SET_COUNT };

struct generated {
    struct rule_set sets[SET_COUNT];
};

static void add_rules(struct rule_set *set, const struct rewrite *rewrites, size_t count)
{
    set->rewrites = rewrites;
    for (size_t i = 0; i < count; i++)
        needles_add(&set->needles, rewrites[i].needle);
}

struct generated *generated_new(void)
{
    _Static_assert(COUNT_OF(frame_rewrites) <= MOST_NEEDLES, "a rule is a bit");
    struct generated *rules = memory_zeroed(1, sizeof *rules);
    add_rules(&rules->sets[FRAMES], frame_rewrites, COUNT_OF(frame_rewrites));
    add_rules(&rules->sets[THREADS], thread_rewrites, COUNT_OF(thread_rewrites));
    add_rules(&rules->sets[POOLS], pool_rewrites, COUNT_OF(pool_rewrites));
    add_rules(&rules->sets[TIDYING], tidying_rewrites, COUNT_OF(tidying_rewrites));
    return rules;
}

void generated_free(struct generated *rules)
{
    for (struct rule_set *set = rules->sets; set < rules->sets + SET_COUNT; set++)
        for (size_t i = 0; i < set->needles.count; i++)
            pattern_free(set->compiled[i]);
    free(rules);
}

static const struct pattern *compile(struct rule_set *set, int rule)
{
    if (!set->compiled[rule]) {
        struct error unused;
        struct pattern *none = NULL,
                       *made = memory_require(pattern_compile_rewrite(
                           set->rewrites[rule].expression, set->rewrites[rule].replacement, &unused));
        if (!atomic_compare_exchange_strong(&set->compiled[rule], &none, made))
            pattern_free(made);
    }
    return set->compiled[rule];
}

static void apply(struct rule_set *set, struct text *name)
{
    for (uint32_t left = needles_in(&set->needles, name->data); left;) {
        int rule = __builtin_ctz(left);
        if (pattern_rewrite(compile(set, rule), name))
            left = needles_in(&set->needles, name->data);
        left &= ~1U << rule;
    }
}

bool generated_may_be_in(const struct generated *rules, const char *frame)
{
    return strpbrk(frame, "$0123456789") && needles_in(&rules->sets[FRAMES].needles, frame);
}

void generated_strip_frame(struct generated *rules, struct text *name)
{
    apply(&rules->sets[FRAMES], name);
}

void generated_strip_thread(struct generated *rules, struct text *name, bool pooled)
{
    size_t length = name->length;
    apply(&rules->sets[THREADS], name);
    if (pooled)
        apply(&rules->sets[POOLS], name);
    if (name->length != length)
        apply(&rules->sets[TIDYING], name);
}
