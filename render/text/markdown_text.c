#include "render/text/markdown_text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_CODE = 240, LONGEST_TEXT = 700, LONGEST_ADDRESS = 2000 };

/* Returns an upper bound of the bytes written. */
static size_t write_code(FILE *out, const char *text, size_t length, bool in_table)
{
    bool cut = length > LONGEST_CODE;
    for (length = cut ? LONGEST_CODE : length; cut && (text[length] & 0xc0) == 0x80;)
        length--;
    size_t fence = 1;
    for (size_t at = 0, run = 0; at < length; at++) {
        run = text[at] == '`' ? run + 1 : 0;
        fence = run >= fence ? run + 1 : fence;
    }
    const char *padding = fence > 1 ? " " : "";
    for (size_t i = 0; i < fence; i++)
        fputc('`', out);
    fputs(padding, out);
    size_t written = 2 * fence + length + 5;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '|' && in_table) {
            fputc('\\', out);
            written++;
        }
        fputc(text[at], out);
    }
    fprintf(out, "%s%s", cut ? "…" : "", padding);
    for (size_t i = 0; i < fence; i++)
        fputc('`', out);
    return written;
}

static bool is_harmless(const char *word, size_t length)
{
    size_t colons = 0;
    for (size_t at = 0; at < length; at++) {
        if (!isalnum((unsigned char)word[at]) && !(word[at] & 0x80) && !strchr(".,;:()+-%'/=?", word[at]))
            return false;
        colons += word[at] == ':';
    }
    return length <= LONGEST_CODE && colons < 2 && !memmem(word, length, "www.", 4) &&
           !memmem(word, length, ":/", 2) && !memmem(word, length, "GH-", 3);
}

void markdown_text(FILE *out, const char *text, bool in_table)
{
    for (size_t written = 0; *text;) {
        size_t length = strcspn(text, " ");
        if (written > LONGEST_TEXT) {
            fputs("…", out);
            return;
        }
        /* The sentence's own punctuation stays outside a name's code span. */
        bool has_stop = length > 1 && strchr(",;.", text[length - 1]) && !is_harmless(text, length);
        length -= has_stop;
        if (length == 1 && *text == '>')
            written += (size_t)fprintf(out, "\\>");
        else
            written += is_harmless(text, length) ? fwrite(text, 1, length, out)
                                                 : write_code(out, text, length, in_table);
        text += length;
        if (*text) {
            fputc(*text++, out);
            written++;
        }
    }
}

void markdown_code(FILE *out, const char *text, bool in_table)
{
    write_code(out, text, strlen(text), in_table);
}

void markdown_image(FILE *out, const char *description, const char *address)
{
    if (strlen(address) > LONGEST_ADDRESS)
        return;
    fprintf(out, "\n![%s](", description);
    for (; *address; address++) {
        if (isalnum((unsigned char)*address) || strchr("-._~:/?#&=%+@,", *address))
            fputc(*address, out);
        else
            fprintf(out, "%%%02X", (unsigned char)*address);
    }
    fputs(")\n", out);
}
