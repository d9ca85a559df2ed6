/* Gives a mailed report its HTML part and picture, unless `pictures` is off. */
#pragma once

#include "judge/letters/letter.h"

/* Start it zeroed. One serves both players' letters, which then share one drawing. */
typedef struct {
    View *view;
    GBytes *picture;
    char *html;
} Illustration;

void illustration_clear(Illustration *illustration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Illustration, illustration_clear)

/* `letter` has its template and context, in which `report` is the ASCII report. It borrows from
 * `illustration` until the next call. The plain text is whole without a picture, so a failure here
 * is only a warning. */
void illustration_add(Illustration *illustration, Match *match, Side side, Letter *letter);
