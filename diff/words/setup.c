#include "diff/words/setup.h"

#include "diff/words/figures.h"

/* More names than this are not read in a sentence. */
enum { MOST_NAMED = 4 };

const char *word_archive(const struct setup *setup)
{
    return setup->cds_asked == CDS_AOT ? "AOT cache" : "CDS archive";
}

static void word_list(struct text *text, const string_list *names)
{
    text_put(text, names->count ? "" : "none");
    for (size_t i = 0; i < names->count && i < MOST_NAMED; i++)
        TEXT_PUT_ALL(text, i ? ", " : "", names->items[i]);
    if (names->count > MOST_NAMED)
        text_printf(text, " and %zu more", names->count - MOST_NAMED);
}

void word_setup_value(struct text *text, const struct setup *setup, enum setup_key key)
{
    static const char *const archives[CDS_COUNT] = {[CDS_OFF] = "off",
                                                    [CDS_DEFAULT] = "the JDK's own",
                                                    [CDS_APPLICATION] = "the application's",
                                                    [CDS_AOT] = "AOT cache",
                                                    [CDS_REJECTED] = "rejected"};
    const struct setup_value *value = &setup->of[key];
    if (key == SETUP_HEAP)
        TEXT_PUT_ALL(text, plain_number(value->number / (1 << 20)).text, " MiB");
    else if (setup_is_number(key) || key == SETUP_JARS)
        text_put(text, plain_number(key == SETUP_JARS ? (double)value->names.count : value->number).text);
    else if (key == SETUP_CDS)
        text_put(text, archives[setup->cds]);
    else
        word_list(text, &value->names);
}

/* As many parts as tell the two apart, and at least two. */
static int telling_length(struct jar_parts own, struct jar_parts other)
{
    int same = 0, dots = 0, length = 0;
    while (same < own.version_length && same < other.version_length &&
           own.version[same] == other.version[same])
        same++;
    while (length < own.version_length && !(own.version[length] == '.' && ++dots >= 2 && length > same))
        length++;
    return length;
}

void word_pair(struct text *text, struct name_pair pair)
{
    if (!pair.before || !pair.after || pair_is_same(pair)) {
        text_put(text, pair_name(pair));
        return;
    }
    struct jar_parts old = jar_split(pair.before), new = jar_split(pair.after);
    if (old.version_length && new.version_length &&
        old.artifact_length ==
            new.artifact_length &&strncmp(pair.before, pair.after, (size_t)old.artifact_length) == 0)
        text_printf(text, "%.*s %.*s → %.*s", new.artifact_length, pair.after, telling_length(old, new),
                    old.version, telling_length(new, old), new.version);
    else
        TEXT_PUT_ALL(text, pair.before, " → ", pair.after);
}

static void word_jar_counts(struct text *text, const name_pairs *pairs)
{
    static const char *const fates[] = {"in another version", "new", "gone"};
    size_t counts[COUNT_OF(fates)] = {0};
    ARRAY_EACH (pair, *pairs)
        counts[!pair->before ? 1 : !pair->after ? 2 : 0]++;
    const char *separator = "jars: ";
    for (size_t i = 0; i < COUNT_OF(fates); i++) {
        if (counts[i]) {
            text_printf(text, "%s%zu %s", separator, counts[i], fates[i]);
            separator = ", ";
        }
    }
}

void word_setup_change(struct text *text, const struct setup_changes *changes, enum setup_key key)
{
    const name_pairs *pairs = &changes->pairs[key];
    if (key == SETUP_CDS && changes->after.cds == CDS_REJECTED) {
        TEXT_PUT_ALL(text, word_archive(&changes->after), " rejected");
    } else if (!setup_is_list(key)) {
        TEXT_PUT_ALL(text, setup_terms[key].label, " ");
        word_setup_value(text, &changes->before, key);
        text_put(text, " → ");
        word_setup_value(text, &changes->after, key);
    } else if (key == SETUP_JARS && pairs->count > MOST_NAMED) {
        word_jar_counts(text, pairs);
    } else {
        for (size_t i = 0; i < pairs->count && i < MOST_NAMED; i++) {
            struct name_pair pair = pairs->items[i];
            TEXT_PUT_ALL(text, i ? ", " : "", key == SETUP_AGENTS ? "agent " : "");
            word_pair(text, pair);
            text_put(text, !pair.before ? " added" : !pair.after ? " removed" : "");
        }
        if (pairs->count > MOST_NAMED)
            text_printf(text, " and %zu more", pairs->count - MOST_NAMED);
    }
}
