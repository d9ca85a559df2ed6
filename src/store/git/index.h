/* Keeps git's index level with the latest commit, so that `git status` is clean. */
#pragma once

#include "store/git/library.h"

/* `tree` is the latest commit's, and `changed` the paths committed in this run. The index is never
 * synced, so one that is unreadable or behind is built again. */
bool index_update(const char *game_folder, const git_tree *tree, const GPtrArray *changed,
                  GError **error);
