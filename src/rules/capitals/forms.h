/* The ways to write an order, by their places in `capitals_forms`. */
#pragma once

/* Group 1 is always the division, and group 2 where it goes or what it attacks. */
typedef enum {
    FORM_MOVE,
    FORM_MOVE_TO,
    FORM_MOVE_SHORT,
    FORM_ATTACK,
    FORM_ATTACK_ID,
    FORM_PASS_ONE,
    FORM_PASS,
    FORM_LABEL,
} CapitalsForm;
