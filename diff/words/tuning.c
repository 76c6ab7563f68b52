#include "diff/words/tuning.h"

#include <math.h>

#include "base/text.h"
#include "diff/words/figures.h"

/* Resident memory differs by less than this between starts of one command. */
static const double notable_memory_share = 0.05;

static struct figure seconds(double value)
{
    return amount(1000 * value, UNIT_MS);
}

char *tuning_headline(const struct tuning *tuning)
{
    const struct remedy *best = tuning_best(tuning, 0), *first = tuning->remedies.items;
    if (best)
        return text_format("Faster: Ready in %s, not %s, with %s", seconds(best->ready.after).text,
                           seconds(best->ready.before).text, best->name);
    if (tuning->was_cut_short)
        return memory_copy_string("Cannot tell: it was interrupted before a remedy was confirmed");
    if (first && !first->flags.count && remedy_verdict(first) == VERDICT_FASTER)
        return text_format("Faster: Ready in %s, not %s, with %s; no flag is shown to help",
                           seconds(first->ready.after).text, seconds(first->ready.before).text, first->name);
    return text_format("No remedy is shown to help: Ready in %s as it is", seconds(tuning->seconds).text);
}

char *tuning_description(const struct tuning *tuning)
{
    return text_format("%s%s%s, %s in %s%s", tuning->label, tuning->jdk ? " on JDK " : "",
                       tuning->jdk ? tuning->jdk : "", counted((double)tuning->starts, "start").text,
                       amount(tuning->took_ms, UNIT_MS).text,
                       tuning->was_cut_short ? ", until interrupted" : "");
}

static void add_without_folder(struct text *text, const char *flags, const char *archive)
{
    size_t folder = archive ? (size_t)(basename(archive) - archive) : 0;
    for (const char *at; folder && (at = strstr(flags, archive)); flags = at + folder)
        text_add_printable(text, flags, (size_t)(at - flags));
    text_add_printable(text, flags, strlen(flags));
}

static void add_quoted(struct text *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+=:";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    text_put(text, quote);
    for (const char *at = word; *at; at++)
        text_add(text, *at == '\'' ? "'\\''" : at, *at == '\'' ? strlen("'\\''") : 1);
    text_put(text, quote);
}

char *remedy_flags_in_words(const struct tuning *tuning, const struct remedy *remedy, bool with_folder)
{
    struct text text = {0}, word = {0};
    text_put(&text, "");
    ARRAY_EACH (flag, remedy->flags) {
        text_truncate(&word, 0);
        add_without_folder(&word, *flag, with_folder ? NULL : tuning->archive);
        text_put(&text, text.length ? " " : "");
        add_quoted(&text, word.data);
    }
    free(word.data);
    return text.data;
}

size_t tuning_offers(const struct tuning *tuning, struct offer offers[MOST_OFFERS])
{
    const struct remedy *best = tuning_best(tuning, 0), *gentle = tuning_best(tuning, 1U << COST_PEAK_SPEED);
    size_t count = 0;
    if (best)
        offers[count++] =
            (struct offer){memory_copy_string("Paste these after the JVM's other flags:"), best};
    if (gentle && gentle != best)
        offers[count++] = (struct offer){
            text_format("Or keep peak speed, and be Ready in %s:", seconds(gentle->ready.after).text),
            gentle};
    return count;
}

static void note_archive(struct text *text, const struct tuning *tuning)
{
    if (!tuning->archive)
        return;
    text_put(text, "The archive fits only this JDK and these very jars. To build it again, start with ");
    ARRAY_EACH (step, tuning->training) {
        add_without_folder(text, *step, tuning->archive);
        text_put(text, step == tuning->training.items ? ", and stop the JVM at Ready" : "");
        text_put(text, step < &ARRAY_LAST(tuning->training) ? "; then run with " : ".");
    }
}

static void note_nested_jars(struct text *text, const struct tuning *tuning)
{
    if (tuning->has_nested_jars)
        text_put(text,
                 "Spring Boot's loader reads the jars within this one, which is slow, and an archive spares "
                 "less of it. Unpack it with -Djarmode=tools, and tune that.");
}

static void note_doubt(struct text *text, const struct tuning *tuning)
{
    ARRAY_EACH (remedy, tuning->remedies)
        if (remedy_verdict(remedy) == VERDICT_UNCHANGED && remedy_has_hope(remedy) && !remedy_wins(remedy))
            TEXT_PUT_ALL(text,
                         text->length ? ", " : "More starts might still show a gain from: ", remedy->name);
    if (text->length)
        text_put(text, ". Give a larger --budget or --runs, or --lockstep.");
}

static void note_omissions(struct text *text, const struct tuning *tuning)
{
    ARRAY_EACH (omission, tuning->omissions)
        TEXT_PUT_ALL(text, text->length ? "; " : "Not tried: ", omission->name, " (", omission->reason, ")");
    if (text->length)
        text_put(text, ".");
}

string_list tuning_notes(const struct tuning *tuning)
{
    static void (*const rules[])(struct text *, const struct tuning *) = {note_archive, note_nested_jars,
                                                                          note_doubt, note_omissions};
    string_list notes = {0};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct text text = {0};
        rules[i](&text, tuning);
        if (text.data)
            ARRAY_PUSH(notes, text.data);
    }
    return notes;
}

const char *remedy_standing(const struct remedy *remedy)
{
    switch (remedy_verdict(remedy)) {
    case VERDICT_FASTER:
        return remedy->is_confirmed ? "confirmed" : "faster";
    case VERDICT_SLOWER:
        return "slower";
    case VERDICT_UNCHANGED:
        return remedy_wins(remedy) ? "likely faster" : "no gain shown";
    default:
        return remedy->failure ? remedy->failure : "not measured";
    }
}

string_list remedy_cost_words(const struct remedy *remedy)
{
    static const char *const costs[COST_COUNT] = {[COST_ARCHIVE] = "an archive to rebuild",
                                                  [COST_PEAK_SPEED] = "peak speed",
                                                  [COST_PAUSES] = "longer pauses",
                                                  [COST_CPUS] = "more CPU"};
    string_list words = {0};
    for (enum cost cost = 0; cost < COST_COUNT; cost++)
        if (remedy_costs(remedy, cost))
            ARRAY_PUSH(words, memory_copy_string(costs[cost]));
    double more = remedy->memory_after - remedy->memory_before;
    if (remedy->memory_before && more > notable_memory_share * remedy->memory_before)
        ARRAY_PUSH(words, text_format("%s of memory", amount(more, UNIT_BYTES).text));
    return words;
}

char *remedy_in_brief(const struct remedy *remedy)
{
    struct text text = {0};
    string_list costs = remedy_verdict(remedy) == VERDICT_NONE ? (string_list){0} : remedy_cost_words(remedy);
    text_put(&text, remedy_standing(remedy));
    ARRAY_EACH (cost, costs)
        TEXT_PUT_ALL(&text, cost == costs.items ? "; costs " : ", ", *cost);
    string_list_free(&costs);
    return text.data;
}

static char *signed_percent(double part, double whole)
{
    return text_format("%s%s", part < 0 ? "-" : "+", percent(fabs(part), whole).text);
}

char *remedy_change_in_words(const struct remedy *remedy)
{
    return signed_percent(remedy_change(remedy), 1);
}

char *remedy_interval_in_words(const struct remedy *remedy)
{
    char *low = signed_percent(remedy->ready.low, remedy->ready.before),
         *high = signed_percent(remedy->ready.high, remedy->ready.before),
         *both = text_format("%s to %s", low, high);
    free(low);
    free(high);
    return both;
}
