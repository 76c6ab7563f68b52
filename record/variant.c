#include "record/variant.h"

#include "base/text.h"

/* Where {NAME} next stands at or after `from`; NULL if it does not. */
static const char *find_placeholder(const char *text, const char *from, const char *name)
{
    for (const char *at = from; (at = strchr(at, '{')); at++)
        if ((at == text || at[-1] != '$') && text_starts_with(at + 1, name) && at[1 + strlen(name)] == '}')
            return at;
    return NULL;
}

static char *fill(const char *text, const char *name, const char *value)
{
    if (!text)
        return NULL;
    struct text filled = {0};
    const char *rest = text;
    for (const char *at; (at = find_placeholder(text, rest, name)); rest = at + strlen(name) + strlen("{}"))
        text_printf(&filled, "%.*s%s", (int)(at - rest), rest, value);
    text_put(&filled, rest);
    return filled.data;
}

struct variant variant_fill(const struct variant *variant, const char *name, const char *value)
{
    return (struct variant){fill(variant->label, name, value),
                            fill(variant->command, name, value),
                            fill(variant->ready, name, value),
                            fill(variant->prepare, name, value),
                            fill(variant->warm_up, name, value),
                            fill(variant->load, name, value),
                            variant->cpus,
                            variant->cpu_limit};
}

bool variant_mentions(const struct variant *variant, const char *name)
{
    const char *texts[] = {variant->command, variant->ready, variant->prepare, variant->warm_up,
                           variant->load};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i] && find_placeholder(texts[i], texts[i], name))
            return true;
    return false;
}

void variant_free(struct variant *variant)
{
    free(variant->label);
    free(variant->command);
    free(variant->ready);
    free(variant->prepare);
    free(variant->warm_up);
    free(variant->load);
}

void variant_list_free(variant_list *variants)
{
    ARRAY_EACH (variant, *variants)
        variant_free(variant);
    free(variants->items);
}
