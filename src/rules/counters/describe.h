/* A position as players see it. */
#pragma once

#include "rules/counters/battle.h"

void counters_describe(const Battle *battle, const Position *position, View *view);

/* The parts of it: what stands under the forces, and orders that are legal now. */
void counters_add_notes(const Field *field, View *view);
void counters_add_examples(Field *field, View *view);
