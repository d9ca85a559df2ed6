/* The terminal under `hexpost play`: lines in, and text out with a little colour. */
#include "base/text.h"
#include "cli/play.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 79 };

static void paint(FILE *stream, Ink ink, const char *text)
{
    static const char *const codes[] = {[INK_PROMPT] = "\033[1;36m", [INK_MISTAKE] = "\033[1;31m"};
    if (ink != INK_PLAIN && cli_has_colour(fileno(stream)))
        fprintf(stream, "%s%s\033[0m", codes[ink], text);
    else
        fputs(text, stream);
    fflush(stream);
}

void screen_tell(Ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    FILE *stream = ink == INK_MISTAKE ? stderr : stdout;
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) lines = text_wrap(*paragraph, WIDTH);
        g_autofree char *wrapped = g_strjoinv("\n", lines);
        paint(stream, ink, wrapped);
        paint(stream, INK_PLAIN, "\n");
    }
}

void screen_show(const char *text)
{
    paint(stdout, INK_PLAIN, text);
}

/* Keeps one byte more than an order file may have, and drops the rest. */
static bool read_line(GString *line)
{
    int byte = 0;
    g_string_truncate(line, 0);
    while ((byte = getchar()) != EOF && byte != '\n')
        if (line->len <= SHEET_MAX_BYTES)
            g_string_append_c(line, (char)byte);
    return byte != EOF || line->len > 0;
}

static char *decode_line(const GString *line, GError **error)
{
    if (line->len > SHEET_MAX_BYTES) {
        fault(error, FAULT_REFUSED, "that line is over the limit of %d KiB",
              SHEET_MAX_BYTES / 1024);
        return NULL;
    }
    g_autofree char *text = text_decode(line->str, line->len, "that line", FAULT_REFUSED, error);
    return text ? text_one_line(text) : NULL;
}

char *screen_ask(const char *prompt)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (;;) {
        paint(stdout, INK_PROMPT, prompt);
        bool has_line = !ferror(stdout) && read_line(line);
        /* Only a terminal echoes the line break. */
        if (!has_line || !isatty(STDIN_FILENO))
            screen_show("\n");
        if (!has_line)
            return NULL;
        g_autoptr(GError) error = NULL;
        char *text = decode_line(line, &error);
        if (text)
            return text;
        screen_tell(INK_MISTAKE, "%s", error->message);
    }
}

bool screen_has_typeahead(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return isatty(STDIN_FILENO) && poll(&input, 1, 0) > 0;
}

void screen_wipe(void)
{
    if (!isatty(STDOUT_FILENO))
        return;
    if (g_strcmp0(g_getenv("TERM"), "dumb") != 0) {
        screen_show("\033[H\033[2J\033[3J");
        return;
    }
    g_autofree char *page = g_strnfill(200, '\n');
    screen_show(page);
}
