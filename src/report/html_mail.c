#include "report/html_mail.h"

#include "report/context.h"

#include <string.h>

static void add_block(json_t *blocks, GString *text, bool is_quoted, bool starts_paragraph)
{
    if (text->len)
        json_array_append_new(blocks, json_pack("{ss sb sb}", "text", text->str, "quoted",
                                                is_quoted, "starts_paragraph", starts_paragraph));
    g_string_truncate(text, 0);
}

/* Lines broken for 80 columns are ragged on a phone, so prose is joined up again. Lines behind
 * the gutter are orders or lists, and stay as they are. */
static json_t *blocks_of(const char *text)
{
    json_t *blocks = json_array();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) block = g_string_new(NULL);
    bool starts_paragraph = true;
    for (char **line = lines; *line; line++) {
        bool is_quoted = **line == '|';
        if (!**line) {
            starts_paragraph = true;
            continue;
        }
        g_string_append_printf(block, "%s%s", block->len ? " " : "", g_strstrip(*line + is_quoted));
        if (is_quoted || !line[1] || !*line[1] || *line[1] == '|') {
            add_block(blocks, block, is_quoted, starts_paragraph);
            starts_paragraph = false;
        }
    }
    return blocks;
}

char *html_mail_render(Templates *templates, const View *view, const HtmlFrame *frame,
                       GError **error)
{
    /* In CSS pixels, on a wide screen: a small board need not fill it. */
    int width = CLAMP(64 * view->grid.columns, 480, 776);
    json_auto_t *context = context_new(view);
    json_object_update_new(context,
                           json_pack("{ss ss so so ss si}", "first_line", frame->first_line,
                                     "last_line", frame->last_line, "before",
                                     blocks_of(frame->before), "after", blocks_of(frame->after),
                                     "picture", frame->picture, "picture_width", width));
    return templates_render(templates, "mail/report.html", context, error);
}
