/* What the page lets a player click: moves and attacks, or the retreats that are awaited. */
#pragma once

#include "rules/counters/battle.h"

void counters_offer(const void *setup, const void *state, Side side, View *view);
