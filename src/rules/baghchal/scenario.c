/* Reads a scenario: its options, and a board on which play can start. */
#include "rules/baghchal/baghchal.h"

const OptionSpec baghchal_options[] = {
    {"first", OPTION_CHOICE, "goats", "the side that starts", .choices = baghchal_side_names},
    {"captures", OPTION_NUMBER, "5", "goats that the tigers must capture", 1, BAGHCHAL_GOATS, NULL},
    {0},
};

void baghchal_read_scenario(BaghchalSetup *setup, const Scenario *scenario, Mistakes *mistakes)
{
    setup->captures = scenario_number(scenario, "captures");
    setup->start.mover = (Side)(SIDE_ONE + scenario_choice(scenario, "first"));
    if (!baghchal_read_board(&setup->start, scenario->document, mistakes))
        return;
    BaghchalState state = {.board = setup->start};
    int heading = document_section(scenario->document, "board").heading;
    if (baghchal_captured(&setup->start) >= setup->captures)
        mistakes_add(mistakes, heading,
                     "the tigers have already won: the %d goats that are neither on the board nor "
                     "in hand count as captured",
                     baghchal_captured(&setup->start));
    else if (baghchal_status(setup, &state).awaited == 0)
        mistakes_add(mistakes, heading, "the %s start, but have no move",
                     baghchal_side_names[setup->start.mover - SIDE_ONE]);
}
