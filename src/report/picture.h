/* The view as a PNG. */
#pragma once

#include "base/fault.h"
#include "engine/view.h"

enum { PICTURE_MAX_PIXELS = 3200 }; /* the board's longer side */

/* Fails as FAULT_TEMPORARY, which means that memory ran out. */
GBytes *picture_png(const View *view, GError **error);
