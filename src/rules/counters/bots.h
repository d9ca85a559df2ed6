/* Orders from the computer. */
#pragma once

#include "rules/counters/battle.h"

/* For the side that is awaited. */
void counters_suggest(const Battle *battle, const Position *position, BotLevel level,
                      Random *random, Orders *orders);
