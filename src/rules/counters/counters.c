/* The classic hex-and-counter wargame, as the engine sees it. */
#include "base/text.h"
#include "rules/counters/bots.h"
#include "rules/counters/describe.h"
#include "rules/counters/offer.h"
#include "rules/counters/orders.h"
#include "rules/counters/sequence.h"
#include "rules/counters/state.h"
#include "rules/counters/victory.h"

static const char *const retreat_choices[] = {"ask", "auto", NULL};

static const OptionSpec options[] = {
    {"turns", OPTION_NUMBER, "6", "how many turns the battle lasts", 1, TURNS_MAX, NULL},
    {"retreats", OPTION_CHOICE, "ask", "both sides' standing order for retreats at the start", 0, 0,
     retreat_choices},
    {0},
};

static const char *const sections[] = {"terrain", "map",   "roads",   "rivers", "entry",
                                       "forces",  "table", "victory", NULL};

/* Orders in a player's own words. A bare number counts as a hex only where it is no likely year. */
static const char suspect[] =
    "\\b(?:move|send|attacks?|retreats?|enters?|advances?) (?:\\w{1,3} )?(?:to |at )?0\\d{3}\\b|"
    "^(?:\\w+ ){0,3}\\w{1,3} (?:(?:to|attacks|enters|at) )?(?!19|20)\\d{4}$|"
    "^(?:\\w{1,3} )+(?:attack|move|enter|retreat|advance)s(?: to| at)?(?: \\w{1,3}| \\d{4})?$|"
    "^(?:(?:[a-z]|and) ){2,}attack \\w{1,4}$|"
    "^(?:\\w+ ){0,2}[a-z](?: [ns][ew]?)+$|"
    "\\d{4} with \\w{1,3}\\b";

static void read_scenario(void *setup, const Scenario *scenario, Mistakes *mistakes)
{
    Battle *battle = setup;
    const Document *document = scenario->document;
    battle->victory.turns = scenario_number(scenario, "turns");
    battle->retreats_auto = scenario_choice(scenario, "retreats") == 1;
    counters_read_results(&battle->results, document_section(document, "table"), mistakes);
    counters_read_terrain(&battle->map, document_section(document, "terrain"), mistakes);
    if (!counters_read_map(&battle->map, document, mistakes))
        return;
    counters_read_force(&battle->force, &battle->map, document, mistakes);
    counters_read_victory(&battle->victory, &battle->map, document_section(document, "victory"),
                          mistakes);
}

static void start(const void *setup, void *state, Dice *dice G_GNUC_UNUSED, Events *events)
{
    const Battle *battle = setup;
    counters_start(battle, state);
    events_add(events, "start", SIDE_NONE, "The battle lasts %d turn%s. In each, {1} goes first.",
               battle->victory.turns, text_plural(battle->victory.turns));
}

static void write_state(const void *setup, const void *state, GString *out)
{
    counters_write_state(setup, state, out);
}

static void read_state(const void *setup, void *state, const Document *text, Mistakes *mistakes)
{
    counters_read_state(setup, state, text, mistakes);
}

static Status status(const void *setup, const void *state)
{
    return counters_status(setup, state);
}

static void read_orders(const void *setup, const void *state, Side side, Clauses clauses,
                        void *orders, Mistakes *mistakes)
{
    counters_read_orders(setup, state, side, clauses, orders, mistakes);
}

static void write_orders(const void *setup, const void *state, Side side G_GNUC_UNUSED,
                         const void *orders, GString *out)
{
    counters_write_orders(setup, state, orders, out);
}

static void play(const Battle *battle, Position *position, Side side, const Orders *orders,
                 Dice *dice, Events *events)
{
    g_autoptr(Field) field = counters_field_new(battle, position);
    counters_play(field, side, orders, dice, events);
    *position = field->position;
}

static void resolve(const void *setup, void *state, const void *const orders[SIDE_SLOTS],
                    Dice *dice, Events *events)
{
    Side side = orders[SIDE_ONE] ? SIDE_ONE : SIDE_TWO;
    play(setup, state, side, orders[side], dice, events);
}

static void preview(const void *setup, void *state, Side side, const void *orders, Events *events)
{
    play(setup, state, side, orders, NULL, events);
}

static void describe(const void *setup, const void *state, View *view)
{
    counters_describe(setup, state, view);
}

static void suggest(const void *setup, const void *state, Side side G_GNUC_UNUSED, BotLevel level,
                    Random *random, void *orders)
{
    counters_suggest(setup, state, level, random, orders);
}

const Ruleset counters_ruleset = {
    .name = "counters",
    .summary = "The classic hex wargame: terrain, zones of control and a results table",
    .version = 1,
    .default_scenario = "crossing",
    .options = options,
    .sections = sections,
    .forms = counters_forms,
    .suspect = suspect,
    .setup_size = sizeof(Battle),
    .state_size = sizeof(Position),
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
    .offer = counters_offer,
    .suggest = suggest,
};
