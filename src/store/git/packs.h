/* A repository's pack files.
 *
 * Each commit is stored as one small pack, which is durable after four syncs where its seven
 * objects would need fourteen as loose files. libgit2 has no gc, so we merge the packs ourselves.
 */
#pragma once

#include "store/git/library.h"

/* Removes what a killed run left half written. */
void packs_sweep(const char *git_folder);

/* Merges the smaller packs once there are many; or, with `all`, merges every pack into one. */
bool packs_merge(const char *git_folder, bool all, GError **error);
