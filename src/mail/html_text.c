#include "mail/html_text.h"

#include <glib.h>
#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <stdbool.h>
#include <string.h>

/* libxml2 searches the open elements at each end tag, and a tag's attributes at each new one. */
enum { MAX_DEPTH = 512, MAX_WORDS_IN_TAG = 2000, MAX_QUOTE_MARKS = 2 };

typedef struct {
    int quotes;
    bool hidden, preformatted, block;
} Style;

typedef struct {
    htmlParserCtxtPtr parser;
    GString *out;
    Style styles[MAX_DEPTH];
    int depth;
    bool line_open, space_owed, too_deep;
} Reader;

static const char *const blocks[] = {
    "address", "article", "blockquote", "body", "center",  "dd",    "div", "dl", "dt",
    "footer",  "h1",      "h2",         "h3",   "h4",      "h5",    "h6",  "hr", "header",
    "li",      "ol",      "p",          "pre",  "section", "table", "tr",  "ul", NULL,
};
static const char *const unseen[] = {"head", "script", "style", "template", "title", "xml", NULL};

static const char *attribute(const xmlChar **attributes, const char *name)
{
    for (; attributes && attributes[0]; attributes += 2)
        if (strcmp((const char *)attributes[0], name) == 0 && attributes[1])
            return (const char *)attributes[1];
    return "";
}

/* Whether the style attribute holds `declaration`, which is in lower case with no spaces. */
static bool is_styled(const xmlChar **attributes, const char *declaration)
{
    g_autofree char *style = g_ascii_strdown(attribute(attributes, "style"), -1);
    char *kept = style;
    for (const char *at = style; *at; at++)
        if (!g_ascii_isspace(*at))
            *kept++ = *at;
    *kept = '\0';
    return strstr(style, declaration) != NULL;
}

static bool is_quote(const char *name, const xmlChar **attributes)
{
    const char *classes = attribute(attributes, "class");
    if (strcmp(attribute(attributes, "type"), "cite") == 0)
        return true;
    /* The Indent button of Gmail and Apple Mail makes a blockquote with no border. */
    if (strcmp(name, "blockquote") == 0)
        return strstr(classes, "quote") || !is_styled(attributes, "border:none");
    return strstr(classes, "yahoo_quoted") || strcmp(attribute(attributes, "name"), "quote") == 0;
}

static bool is_signature(const xmlChar **attributes)
{
    return strcmp(attribute(attributes, "data-smartmail"), "gmail_signature") == 0 ||
           strcmp(attribute(attributes, "id"), "Signature") == 0;
}

static void end_line(Reader *reader)
{
    if (reader->line_open)
        g_string_append_c(reader->out, '\n');
    reader->line_open = reader->space_owed = false;
}

static void break_line(Reader *reader)
{
    reader->line_open = true;
    end_line(reader);
}

static void put(Reader *reader, char byte)
{
    if (!reader->line_open)
        for (int i = 0; i < MIN(reader->styles[reader->depth].quotes, MAX_QUOTE_MARKS); i++)
            g_string_append(reader->out, "> ");
    else if (reader->space_owed)
        g_string_append_c(reader->out, ' ');
    g_string_append_c(reader->out, byte);
    reader->line_open = true;
    reader->space_owed = false;
}

static void on_text(void *data, const xmlChar *text, int length)
{
    Reader *reader = data;
    const Style *style = &reader->styles[reader->depth];
    for (int i = 0; i < length && !style->hidden; i++) {
        char byte = (char)text[i];
        if (style->preformatted && byte == '\n')
            break_line(reader);
        else if (g_ascii_isspace(byte))
            reader->space_owed = true;
        else if (byte)
            put(reader, byte);
    }
}

static void put_line(Reader *reader, const char *line)
{
    end_line(reader);
    on_text(reader, (const xmlChar *)line, (int)strlen(line));
    end_line(reader);
}

static void on_start(void *data, const xmlChar *tag, const xmlChar **attributes)
{
    Reader *reader = data;
    const char *name = (const char *)tag;
    if (reader->depth + 1 == MAX_DEPTH) {
        reader->too_deep = true;
        xmlStopParser(reader->parser);
        return;
    }
    Style style = reader->styles[reader->depth];
    bool quote = is_quote(name, attributes);
    style.quotes += quote;
    style.block = quote || g_strv_contains(blocks, name);
    style.hidden |= g_strv_contains(unseen, name) || is_styled(attributes, "display:none");
    style.preformatted |= strcmp(name, "pre") == 0 || is_styled(attributes, "white-space:pre");
    reader->styles[++reader->depth] = style;
    if (style.hidden)
        return;
    if (style.block)
        end_line(reader);
    if (strcmp(name, "br") == 0)
        break_line(reader);
    else if (strcmp(name, "td") == 0 || strcmp(name, "th") == 0)
        reader->space_owed = true;
    else if (is_signature(attributes))
        put_line(reader, "--");
}

static void on_end(void *data, const xmlChar *tag G_GNUC_UNUSED)
{
    Reader *reader = data;
    if (reader->depth == 0)
        return;
    const Style *style = &reader->styles[reader->depth--];
    if (style->block && !style->hidden)
        end_line(reader);
}

static bool has_overgrown_tag(const char *html)
{
    int words = 0;
    bool in_tag = false;
    for (const char *at = html; *at && words <= MAX_WORDS_IN_TAG; at++) {
        if (!in_tag && at[0] == '<' && g_ascii_isalpha(at[1])) {
            in_tag = true;
            words = 0;
        } else if (in_tag && at[0] == '=' && (at[1] == '"' || at[1] == '\'')) {
            const char *close = strchr(at + 2, at[1]);
            if (!close)
                break;
            at = close;
            words++;
        } else if (in_tag) {
            in_tag = *at != '>';
            words += g_ascii_isspace(*at);
        }
    }
    return words > MAX_WORDS_IN_TAG;
}

char *html_text(const char *html)
{
    if (has_overgrown_tag(html))
        return NULL;
    if (!html[0])
        return g_strdup("");
    Reader reader = {.parser = htmlCreateMemoryParserCtxt(html, (int)strlen(html))};
    if (!reader.parser)
        return NULL;
    reader.out = g_string_new("");
    *reader.parser->sax = (htmlSAXHandler){.startElement = on_start,
                                           .endElement = on_end,
                                           .characters = on_text,
                                           .ignorableWhitespace = on_text};
    reader.parser->userData = &reader;
    /* The text is UTF-8 by now, whatever a meta element says. */
    htmlCtxtUseOptions(reader.parser, HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                          HTML_PARSE_IGNORE_ENC);
    xmlSwitchEncoding(reader.parser, XML_CHAR_ENCODING_UTF8);
    htmlParseDocument(reader.parser);
    htmlFreeParserCtxt(reader.parser);
    end_line(&reader);
    g_autoptr(GString) out = reader.out;
    return reader.too_deep ? NULL : g_utf8_make_valid(out->str, (gssize)out->len);
}
