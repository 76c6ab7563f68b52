#include "tree/statements.h"

#include "base/text.h"

const char *const cds_keys[CDS_COUNT] = {[CDS_OFF] = "off",
                                         [CDS_DEFAULT] = "default",
                                         [CDS_APPLICATION] = "application",
                                         [CDS_AOT] = "aot",
                                         [CDS_REJECTED] = "rejected"};

static void add(struct statements *statements, enum topic topic, enum provenance provenance,
                struct name_count value)
{
    if (provenance < statements->on[topic].provenance)
        return;
    if (provenance > statements->on[topic].provenance)
        name_counts_free(&statements->on[topic].values);
    statements->on[topic].provenance = provenance;
    name_counts_add(&statements->on[topic].values, value.name, value.count);
}

void statements_add(struct statements *statements, enum topic topic, enum provenance provenance,
                    const char *value)
{
    add(statements, topic, provenance, (struct name_count){value, 1});
}

void statements_add_list(struct statements *statements, enum topic topic, enum provenance provenance,
                         string_list *names)
{
    struct text list = {0};
    text_put(&list, "");
    string_list_sort(names);
    ARRAY_EACH (name, *names)
        TEXT_PUT_ALL(&list, *name, "\n");
    statements_add(statements, topic, provenance, list.data);
    free(list.data);
    string_list_free(names);
}

void statements_merge(struct statements *into, const struct statements *more)
{
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        ARRAY_EACH (value, more->on[topic].values.counts)
            add(into, topic, more->on[topic].provenance, *value);
}

void statements_free(struct statements *statements)
{
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        name_counts_free(&statements->on[topic].values);
    *statements = (struct statements){0};
}

const char *statements_usual(const struct statements *statements, enum topic topic)
{
    struct name_count usual = {0};
    name_counts_top(&statements->on[topic].values, &usual, 1);
    return usual.name;
}
