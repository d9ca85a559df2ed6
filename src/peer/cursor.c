#include "peer/cursor.h"

#include "base/text.h"

#include <string.h>

bool cursor_is_at(const Cursor *cursor, const char *key)
{
    size_t length = strlen(key);
    return strncmp(cursor->rest, key, length) == 0 && cursor->rest[length] == ' ';
}

char *cursor_take(Cursor *cursor, const char *key)
{
    const char *end = cursor_is_at(cursor, key) ? strchr(cursor->rest, '\n') : NULL;
    if (!end)
        return NULL;
    const char *value = cursor->rest + strlen(key) + 1;
    cursor->rest = end + 1;
    return g_strndup(value, (size_t)(end - value));
}

bool cursor_hash(Cursor *cursor, const char *key, Hash *hash)
{
    g_autofree char *value = cursor_take(cursor, key);
    return value && hash_parse(value, hash);
}

bool cursor_number(Cursor *cursor, const char *key, int least, int most, int *number)
{
    g_autofree char *value = cursor_take(cursor, key);
    return value && text_number(value, least, most, number);
}

bool cursor_words(Cursor *cursor, const char *key, int characters, char **words)
{
    g_autofree char *value = cursor_take(cursor, key);
    g_autofree char *safe = value ? text_one_line(value) : NULL;
    if (!safe || !*safe || !g_str_equal(safe, value) || g_utf8_strlen(safe, -1) > characters)
        return false;
    *words = g_steal_pointer(&safe);
    return true;
}

bool cursor_choice(Cursor *cursor, const char *key, const char *const *choices, int *choice)
{
    g_autofree char *value = cursor_take(cursor, key);
    for (*choice = 0; value && choices[*choice]; (*choice)++)
        if (g_str_equal(value, choices[*choice]))
            return true;
    return false;
}

char *cursor_lines(Cursor *cursor, const char *key)
{
    GString *lines = g_string_new(NULL);
    for (char *line; (line = cursor_take(cursor, key)); g_free(line))
        g_string_append_c(g_string_append(lines, line), '\n');
    return g_string_free(lines, lines->len == 0);
}
