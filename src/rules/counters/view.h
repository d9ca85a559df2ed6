/* A position as players see it. */
#pragma once

#include "rules/counters/battle.h"

/* The parts of `counters_describe`: what stands under the forces, and orders that are legal now. */
void counters_add_notes(const Field *field, View *view);
void counters_add_examples(Field *field, View *view);
