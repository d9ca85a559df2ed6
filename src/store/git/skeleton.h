/* Makes a game's .git folder, and mends what a killed run left in it. */
#pragma once

#include "base/fault.h"

/* The caller holds the game's write lock, which is what shows that git's own locks are stale. */
bool skeleton_prepare(const char *git_folder, GError **error);
