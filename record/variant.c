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

char *placeholder_fill(const char *text, const char *name, const char *value)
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
    return (struct variant){placeholder_fill(variant->label, name, value),
                            placeholder_fill(variant->command, name, value),
                            placeholder_fill(variant->ready, name, value),
                            placeholder_fill(variant->prepare, name, value),
                            placeholder_fill(variant->warm_up, name, value),
                            placeholder_fill(variant->load, name, value),
                            variant->cpus,
                            variant->cpu_limit,
                            placeholder_fill(variant->flags, name, value)};
}

struct variant variant_copy(const struct variant *variant)
{
    return variant_fill(variant, "dir", "{dir}");
}

char *variant_file_name(const struct variant *variant)
{
    struct text name = {0};
    text_put(&name, variant->label);
    text_replace(&name, '/', '_');
    return name.data;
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
    free(variant->flags);
}

void variant_list_free(variant_list *variants)
{
    ARRAY_EACH (variant, *variants)
        variant_free(variant);
    free(variants->items);
}
