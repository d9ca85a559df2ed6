/* The HTML part of a mailed report. */
#pragma once

#include "engine/view.h"
#include "report/templates.h"

/* What stands around the report. */
typedef struct {
    const char *first_line, *last_line;
    const char *before, *after; /* plain text, whose paragraphs are flowed anew */
    const char *picture;        /* the map's address */
} HtmlFrame;

/* Fills templates/mail/report.html.mustache. */
char *html_mail_render(Templates *templates, const View *view, const HtmlFrame *frame,
                       GError **error);
