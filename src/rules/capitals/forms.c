/* The grammar of orders, and of lines that must have been meant as orders. */
#include "rules/capitals/forms.h"

#include "hex/route.h"
#include "rules/capitals/capitals.h"

/* More digits than any route has make a telephone number: "F 020 7946 0000". */
#define FEW_DIGITS "(?!(?:\\D*+\\d){10})"

const OrderForm capitals_forms[] = {
    [FORM_MOVE] = {"move", "move ([a-z]) (" PATTERN_ROUTE ")", "move A NE NE E", 1},
    [FORM_MOVE_TO] = {"move", "(?:move )?([a-z]) to (" PATTERN_CELL ")", "move A to 0905", 1},
    [FORM_MOVE_SHORT] = {"move", FEW_DIGITS "([a-j]) (" PATTERN_ROUTE ")", "A NE NE E", 1},
    [FORM_ATTACK] = {"attack",
                     "attack ([a-z]) (?:at )?(" PATTERN_DIRECTION "|\\d|" PATTERN_CELL ")",
                     "attack A SE", 1},
    /* The last of each verb is never legal; it is matched so that the answer can say why. */
    [FORM_ATTACK_ID] = {"attack", "attack ([a-z]) ([a-j]\\d?)", "attack A 1006", 1},
    [FORM_PASS_ONE] = {"pass", "pass ([a-z])", "pass A", 1},
    [FORM_PASS] = {"pass", "pass", "pass", 0},
    [FORM_LABEL] = {"move", "(?:move|attack|pass) ([a-j])[1-9](?: .*)?", "move A 1 1 2", 1},
    {0},
};

#define WORD_START "(?<![^ (\"])"
#define WORD_END "(?![\\w'-]|\\.\\w)"
#define DOES \
    "(?: (?:moves?|go|goes|attacks?))?(?: (?:to(?: the)?|at|one|two|three|four|five|[1-9]))?"
/* Only these may follow the direction after "a" or "I", which also begin "a west wind". */
#define ORDER_GOES_ON \
    "(?=[.!?)\"]*$| (?:" PATTERN_DIRECTION "|\\d+|x\\d|and|then|please|twice|too|now)\\b)"

const char capitals_suspect[] = WORD_START
    "(?:[b-hj]\\d?" DOES " " PATTERN_DIRECTION WORD_END /* and send B east */
    "|[ai]\\d?" DOES " " PATTERN_DIRECTION ORDER_GOES_ON
    "|[a-j]\\d?(?: (?:moves?|go|goes))? (?:to|at|attacks?) " PATTERN_CELL "\\b" /* then C to 0905 */
    "|(?:and|then|also|send|move|attack) [a-j] (?:[1-6 ]+|" PATTERN_CELL ")[.!]?$"
    "|(?:move|attack|attack with|pass) [b-hj]" WORD_END ")"
    "|^[a-j]\\d? (?:[1-6 ]+|" PATTERN_CELL "|pass|passes|holds?|stays?|waits?|attacks? [a-j]\\d?)$"
    "|^(?:move|attack|hold|stay|wait) [a-j]$"
    "|^[k-z](?: [ns]?[ew])+$" /* a division that no side has */
    "|^[a-j] (?:" PATTERN_DIRECTION " )+\\S+(?: " PATTERN_DIRECTION ")*$" /* A NE EN E */;
