/* A game's position as state.txt holds it. */
#pragma once

#include "engine/game.h"

char *state_write(const Game *game);

/* Makes a game from decoded texts, leaving its `hash` to the caller. Messages name the files as
 * lying in `folder`. Fails as FAULT_DAMAGED. */
Game *state_read(const char *state, const char *scenario, const char *folder, GError **error);
