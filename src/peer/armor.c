/* A byte that is not printable ASCII becomes %XX, and "\" ends a line that runs on. */
#include "peer/armor.h"

#include "base/text.h"

#include <string.h>

/* Enough for a key and its hash; with the margin, an escape and the "\", a line is under 80. */
enum { COLUMNS = 73 };

/* A space is safe only between words: at a line's ends it gets trimmed, and runs get squeezed. */
static bool is_safe(const char *at, int column)
{
    if (*at == ' ')
        return column > 0 && at[1] != ' ' && at[1] != '\n';
    return g_ascii_isgraph(*at) && !strchr("%\\|", *at);
}

char *armor_wrap(const char *text)
{
    GString *out = g_string_new(ARMOR_FIRST_LINE "\n");
    int column = 0;
    for (const char *at = text; *at; at++) {
        if (column >= COLUMNS && *at != '\n') {
            g_string_append(out, "\\\n");
            column = 0;
        }
        if (column == 0)
            g_string_append(out, "| ");
        size_t before = out->len;
        if (*at == '\n' || is_safe(at, column))
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "%%%02X", (unsigned char)*at);
        column = *at == '\n' ? 0 : column + (int)(out->len - before);
    }
    return g_string_free(g_string_append(out, ARMOR_LAST_LINE "\n"), false);
}

static void unwrap_line(GString *out, const char *line, const char *end)
{
    const char *margin = memchr(line, '|', (size_t)(end - line));
    if (!margin)
        return;
    const char *start = margin + 1;
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    bool runs_on = end > start && end[-1] == '\\';
    g_string_append_len(out, start, end - start - runs_on);
    if (!runs_on)
        g_string_append_c(out, '\n');
}

/* A message inside the packet may quote the last line, but then it stands behind the margin. */
static bool is_last_line(const char *line, const char *end)
{
    size_t length = (size_t)(end - line);
    return !memchr(line, '|', length) &&
           memmem(line, length, ARMOR_LAST_LINE, strlen(ARMOR_LAST_LINE));
}

static bool unwrap_lines(GString *out, const char *line)
{
    while (*line) {
        const char *end = strchrnul(line, '\n');
        if (is_last_line(line, end))
            return true;
        unwrap_line(out, line, end);
        line = end + (*end == '\n');
    }
    return false;
}

char *armor_unwrap(const char *written, GError **error)
{
    /* It left as ASCII, so any typography was added on the way. */
    g_autofree char *wrapped = text_plain(written);
    const char *first = strstr(wrapped, ARMOR_FIRST_LINE);
    bool is_part = first || strstr(wrapped, ARMOR_LAST_LINE) ||
                   (*wrapped && g_str_has_prefix(ARMOR_FIRST_LINE, wrapped));
    g_autoptr(GString) escaped = g_string_new(NULL);
    if (!first || !unwrap_lines(escaped, first)) {
        fault(error, FAULT_REFUSED, "%s",
              is_part ? "the packet is cut short; ask for it again, as an attachment"
                      : "this is not a packet: it has no line " ARMOR_FIRST_LINE);
        return NULL;
    }
    g_autofree char *text = g_uri_unescape_string(escaped->str, NULL);
    if (text && g_utf8_validate(text, -1, NULL))
        return g_steal_pointer(&text);
    fault(error, FAULT_REFUSED, "the packet was altered: it is no longer readable text");
    return NULL;
}
