/* Capitals as the engine sees it. */
#include "rules/capitals/capitals.h"

const Ruleset capitals_ruleset = {
    .name = "capitals",
    .summary = "Two armies of ten divisions race for each other's capital",
    .version = 1,
    .default_scenario = "classic",
    .options = capitals_options,
    .sections = (const char *const[]){"map", "random", "forces", NULL},
    .forms = capitals_forms,
    .suspect = capitals_suspect,
    .setup_size = sizeof(CapitalsSetup),
    .state_size = sizeof(CapitalsState),
    .orders_size = sizeof(CapitalsOrders),
    .read_scenario = capitals_read_scenario,
    .start = capitals_start,
    .write_state = capitals_write_state,
    .read_state = capitals_read_state,
    .status = capitals_status,
    .read_orders = capitals_read_orders,
    .write_orders = capitals_write_orders,
    .resolve = capitals_resolve,
    .preview = capitals_preview,
    .describe = capitals_describe,
    .offer = capitals_offer,
    .suggest = capitals_suggest,
};
