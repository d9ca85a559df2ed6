/* hexpost scenario */
#include "engine/scenario.h"
#include "cli/cli.h"

static int run(const Command *command, int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = cli_parse(command, NULL, argc, argv, &error);
    g_autoptr(Scenario) scenario = operands ? scenario_builtin(operands[0], NULL, &error) : NULL;
    return scenario && cli_print(scenario->text, &error) ? EX_OK : cli_fail(error);
}

const Command scenario_command = {
    .name = "scenario",
    .operands = "GAME[/SCENARIO]",
    .summary = "print a scenario, to start one of your own from",
    .details = "Example:\n"
               "  hexpost scenario GAME > mine.txt\n"
               "  hexpost new duel --scenario mine.txt --player alpha --player bravo\n",
    .run = run,
};
