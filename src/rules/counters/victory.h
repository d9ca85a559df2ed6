/* Objectives, and how a battle is won. */
#pragma once

#include "rules/counters/battle.h"

/* [victory]. */
void counters_read_victory(Victory *victory, const Map *map, Section section, Mistakes *mistakes);

int counters_objectives_held(const Battle *battle, const Position *position, Side side);
/* Whether a unit is on the map or can still come on before the end. */
bool counters_in_play(const Battle *battle, const Position *position, Unit unit);
