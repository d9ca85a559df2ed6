/* Bytes in whatever encoding an editor chose, as UTF-8. */
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
    const char *name;
} Signature;

#define SIGNATURE(bytes, name)         \
    {                                  \
        bytes, sizeof(bytes) - 1, name \
    }

static const Signature documents[] = {
    SIGNATURE("%PDF-", "a PDF"),
    SIGNATURE("{\\rtf", "a rich text (RTF) file"),
    SIGNATURE("PK\3\4", "a Word, Pages or ZIP file"),
    SIGNATURE("\xD0\xCF\x11\xE0", "a Word or Excel file"),
    SIGNATURE("\x1F\x8B", "a gzip file"),
    SIGNATURE("\x89PNG", "a picture"),
    SIGNATURE("\xFF\xD8\xFF", "a picture"),
};

/* UTF-32LE comes first because its mark starts with UTF-16LE's. */
static const Signature wide_marks[] = {
    SIGNATURE("\xFF\xFE\0\0", "UTF-32LE"),
    SIGNATURE("\0\0\xFE\xFF", "UTF-32BE"),
    SIGNATURE("\xFF\xFE", "UTF-16LE"),
    SIGNATURE("\xFE\xFF", "UTF-16BE"),
};

static const char *signature_find(const Signature *list, size_t count, const char *bytes,
                                  size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (length >= list[i].length && memcmp(bytes, list[i].bytes, list[i].length) == 0)
            return list[i].name;
    return NULL;
}

/* With no mark, UTF-16 still shows itself: in mostly ASCII text every other byte is zero. */
static const char *wide_encoding(const char *bytes, size_t length)
{
    const char *marked = signature_find(wide_marks, G_N_ELEMENTS(wide_marks), bytes, length);
    if (marked || !memchr(bytes, 0, length))
        return marked;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (zeros[1] > length / 4 && zeros[0] <= length / 16)
        return "UTF-16LE";
    return zeros[0] > length / 4 && zeros[1] <= length / 16 ? "UTF-16BE" : NULL;
}

/* A table rather than iconv, so that one stray byte in a UTF-8 file spoils nothing else. */
static gunichar from_windows_1252(guchar byte)
{
    static const gunichar2 high[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
    };
    return byte >= 0x80 && byte < 0xA0 ? high[byte - 0x80] : byte;
}

static const char *append_non_ascii(GString *out, const char *at, const char *end)
{
    gunichar character = g_utf8_get_char_validated(at, end - at);
    if (character >= (gunichar)-2) {
        g_string_append_unichar(out, from_windows_1252((guchar)*at));
        return at + 1;
    }
    if (character == 0x85 || character == 0x2028 || character == 0x2029)
        g_string_append_c(out, '\n');
    else if (character != 0xFEFF)
        g_string_append_unichar(out, character);
    return g_utf8_next_char(at);
}

static char *decode_narrow(const char *at, const char *end)
{
    GString *out = g_string_sized_new((gsize)(end - at));
    while (at < end) {
        const char *run = at;
        while (at < end && (guchar)*at < 0x80 && *at != '\r')
            at++;
        g_string_append_len(out, run, at - run);
        if (at < end && *at != '\r') {
            at = append_non_ascii(out, at, end);
            continue;
        }
        /* A file converted twice ends its lines with CR CR LF. */
        const char *returns = at;
        while (at < end && *at == '\r')
            at++;
        for (; returns < at && (at == end || *at != '\n'); returns++)
            g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

char *text_decode(const char *bytes, size_t length, const char *origin, Fault kind, GError **error)
{
    const char *document = signature_find(documents, G_N_ELEMENTS(documents), bytes, length);
    if (document) {
        fault(error, kind, "%s:1: this is %s; save it as plain text", origin, document);
        return NULL;
    }
    const char *encoding = wide_encoding(bytes, length);
    g_autofree char *converted = NULL;
    if (encoding) {
        gsize written = 0;
        converted = g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &written, NULL);
        if (!converted) {
            fault(error, kind, "%s:1: this %s text is cut short or damaged; save it as UTF-8",
                  origin, encoding);
            return NULL;
        }
        bytes = converted;
        length = written;
    }
    /* DOS tools end a file with Ctrl-Z. */
    if (length > 0 && bytes[length - 1] == '\x1A')
        length--;
    const char *zero = memchr(bytes, 0, length);
    if (zero) {
        int line = 1;
        for (const char *at = bytes; at < zero; at++)
            line += *at == '\n';
        fault(error, kind, "%s:%d: a zero byte: this is damaged, or is not plain text", origin,
              line);
        return NULL;
    }
    return decode_narrow(bytes, bytes + length);
}
