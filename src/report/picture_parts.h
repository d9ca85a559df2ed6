/* The layers of the picture. The board's are drawn in the measures of geometry.h. */
#pragma once

#include "report/paint.h"

enum { PICTURE_WIDE_BOARD = 12 }; /* columns */

/* Terrain, who holds it, rivers, roads, and lines with their points. */
void picture_draw_ground(cairo_t *cairo, const View *view);

/* The step's moves, then counters, landmarks and fights. */
void picture_draw_forces(cairo_t *cairo, const View *view);

/* Last, so that nothing hides one. */
void picture_draw_names(cairo_t *cairo, const View *view);

/* The rose and legend, from the origin, in measures where the letters are 1 high. Returns the
 * height that they took. */
double picture_draw_key(cairo_t *cairo, const View *view, double width);
