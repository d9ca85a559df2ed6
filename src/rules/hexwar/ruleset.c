/* Hex War as the engine sees it. */
#include "rules/hexwar/hexwar.h"

static const char *const sections[] = {"map", "armies", "queue", NULL};

const Ruleset hexwar_ruleset = {
    .name = "hexwar",
    .summary = "Robot armies contest 61 hexes and twelve cities",
    .version = 1,
    .default_scenario = "cities",
    .options = hexwar_options,
    .sections = sections,
    .forms = hexwar_forms,
    /* An army's number before a way to go, unless that is a street; or "to" before a cell. */
    .suspect = "^\\d\\d? (?:[ns][ew]|[ew]|[1-6]{1,3}$)\\b(?!.* (?:st|street|ave|avenue|rd|road)\\b)"
               "|\\barmy \\d+ (?:[ns][ew]?|[ew])\\b|\\b\\d\\d? (?:[ns][ew]|[ew])$"
               "|^\\d\\d? to \\d|\\bto [0-8]\\.[0-8]$",
    .setup_size = sizeof(HexwarSetup),
    .state_size = sizeof(HexwarState),
    .orders_size = sizeof(HexwarOrders),
    .read_scenario = hexwar_read_scenario,
    .start = hexwar_start,
    .write_state = hexwar_write_state,
    .read_state = hexwar_read_state,
    .status = hexwar_status,
    .read_orders = hexwar_read_orders,
    .write_orders = hexwar_write_orders,
    .resolve = hexwar_resolve,
    .preview = hexwar_preview,
    .describe = hexwar_describe,
    .offer = hexwar_offer,
    .suggest = hexwar_suggest,
};
