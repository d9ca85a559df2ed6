/* Baghchal as the engine sees it. */
#include "rules/baghchal/baghchal.h"

const Ruleset baghchal_ruleset = {
    .name = "baghchal",
    .summary = "Four tigers hunt twenty goats, which try to hem them in",
    .version = 1,
    .default_scenario = "standard",
    .options = baghchal_options,
    .sections = (const char *const[]){"board", "goats", NULL},
    .forms = baghchal_forms,
    .suspect = baghchal_suspect,
    .setup_size = sizeof(BaghchalSetup),
    .state_size = sizeof(BaghchalState),
    .orders_size = sizeof(BaghchalMove),
    .read_scenario = baghchal_read_scenario,
    .start = baghchal_start,
    .write_state = baghchal_write_state,
    .read_state = baghchal_read_state,
    .status = baghchal_status,
    .read_orders = baghchal_read_orders,
    .write_orders = baghchal_write_orders,
    .resolve = baghchal_resolve,
    .preview = baghchal_preview,
    .describe = baghchal_describe,
    .offer = baghchal_offer,
    .suggest = baghchal_suggest,
};
