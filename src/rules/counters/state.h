/* A Position as state.txt holds it. */
#pragma once

#include "rules/counters/battle.h"

void counters_write_state(const Battle *battle, const Position *position, GString *out);
void counters_read_state(const Battle *battle, Position *position, const Document *text,
                         Mistakes *mistakes);
