/* bacd as the engine sees it. */
#include "rules/bacd/bacd.h"

static const OptionSpec options[] = {
    {"window", OPTION_NUMBER, "5000",
     "tics in a step; interrupt stops whenever a unit needs orders", 1, MAX_TIC,
     (const char *const[]){"interrupt", NULL}},
    {"limit", OPTION_NUMBER, "100000", "the last tic, when hit points decide", 1, MAX_TIC, NULL},
    {"economy", OPTION_CHOICE, "capture", "whether buildings are taken or bought", 0, 0,
     (const char *const[]){"capture", "build", NULL}},
    {"money", OPTION_NUMBER, "3000", "each side's at the start, with economy=build", 0, MAX_MONEY,
     NULL},
    {"grid", OPTION_CHOICE, "hexes", "the shape of the cells", 0, 0,
     (const char *const[]){"hexes", "squares", NULL}},
    {"variation", OPTION_NUMBER, "1", "how many cells the dice may shift each unit at the start", 0,
     3, NULL},
    {"one", OPTION_WORD, "archer", "side 1's type of unit in a duel", 0, 0, NULL},
    {"two", OPTION_WORD, "magician", "side 2's type of unit in a duel", 0, 0, NULL},
    {0},
};

static void read_scenario(void *setup, const Scenario *scenario, Mistakes *mistakes)
{
    bacd_read_scenario(setup, scenario, mistakes);
}

static void start(const void *setup, void *state, Dice *dice, Events *events)
{
    bacd_start(setup, state, dice, events);
}

static void write_state(const void *setup, const void *state, GString *out)
{
    bacd_write_state(setup, state, out);
}

static void read_state(const void *setup, void *state, const Document *text, Mistakes *mistakes)
{
    bacd_read_state(setup, state, text, mistakes);
}

static Status status(const void *setup, const void *state)
{
    return bacd_status(setup, state);
}

static void read_orders(const void *setup, const void *state, Side side, Clauses clauses,
                        void *orders, Mistakes *mistakes)
{
    bacd_read_orders(setup, state, side, clauses, orders, mistakes);
}

static void write_orders(const void *setup, const void *state, Side side G_GNUC_UNUSED,
                         const void *orders, GString *out)
{
    bacd_write_orders(setup, state, orders, out);
}

static void resolve(const void *setup, void *state, const void *const orders[SIDE_SLOTS],
                    Dice *dice G_GNUC_UNUSED, Events *events)
{
    const Orders *const given[SIDE_SLOTS] = {NULL, orders[SIDE_ONE], orders[SIDE_TWO]};
    bacd_resolve(setup, state, given, events);
}

static void preview(const void *setup, void *state, Side side, const void *orders, Events *events)
{
    bacd_preview(setup, state, side, orders, events);
}

static void describe(const void *setup, const void *state, View *view)
{
    bacd_describe(setup, state, view);
}

static void suggest(const void *setup, const void *state, Side side, BotLevel level, Random *random,
                    void *orders)
{
    bacd_suggest(setup, state, side, level, random, orders);
}

const Ruleset bacd_ruleset = {
    .name = "bacd",
    .summary = "A battle in tics, not turns, with factories to take or build",
    .version = 1,
    .default_scenario = "skirmish",
    .options = options,
    .sections =
        (const char *const[]){"rules", "units", "buildings", "terrain", "map", "forces", NULL},
    .forms = bacd_forms,
    .suspect = bacd_suspect,
    .setup_size = sizeof(Setup),
    .state_size = sizeof(State),
    .orders_size = sizeof(Orders),
    .read_scenario = read_scenario,
    .start = start,
    .write_state = write_state,
    .read_state = read_state,
    .status = status,
    .read_orders = read_orders,
    .write_orders = write_orders,
    .resolve = resolve,
    .preview = preview,
    .describe = describe,
    .offer = bacd_offer,
    .suggest = suggest,
};
