/* The bots. The hard one starts from the easy one's orders, and changes one army's at a time for
 * as long as imagined futures turn out better. */
#include "rules/hexwar/hexwar.h"

enum {
    HORIZON = 8,       /* steps that a future runs for */
    MOST_FUTURES = 24, /* for each set of orders */
    PASSES = 2,        /* over the armies */
    EFFORT = 1000000,  /* marches weighed in one pass, roughly */
    WORTH_WIN = 800,   /* in robots, as are the next */
    WORTH_CELL = 8,
    WORTH_CITY = 40,
    WORTH_SPEED = 30, /* of a win that comes one step sooner */
    WORTH_CHANGE = 2, /* a smaller gain is more likely luck than a better march */
};

/* A march for each army number; one of no length stands still. */
typedef struct {
    March by_number[HEXWAR_MAX_ARMIES + 1];
} Intent;

typedef struct {
    const HexwarSetup *setup;
    const HexwarState *state;
    Random futures[MOST_FUTURES]; /* the same for all orders, so that luck cancels out */
    int future_count;
    Intent best;
    gint64 best_worth;
} Search;

static void march_at_random(const HexwarSetup *setup, HexwarState *state, Random *random,
                            HexwarOrders *orders)
{
    FOR_EACH_ARMY(number, &state->forces[state->mover])
    {
        March marches[HEXWAR_MAX_REACH];
        int count = hexwar_reach(setup, state, state->mover, number, marches);
        int choice = random_below(random, count + 1);
        if (choice == count)
            continue;
        hexwar_march(setup, state, state->mover, &marches[choice], NULL);
        orders->marches[orders->count++] = marches[choice];
    }
}

/* Makes the marches in order of number, each cut short where it would merge. */
static void follow(const HexwarSetup *setup, HexwarState *state, const Intent *intent,
                   HexwarOrders *orders)
{
    orders->count = 0;
    FOR_EACH_ARMY(number, &state->forces[state->mover])
    {
        March march = intent->by_number[number];
        for (int index = 0; index < march.length; index++)
            if (state->number_at[march.path[index]])
                march.length = index + 1;
        if (march.length == 0)
            continue;
        hexwar_march(setup, state, state->mover, &march, NULL);
        orders->marches[orders->count++] = march;
    }
}

static int worth_of_side(const HexwarSetup *setup, const HexwarState *state, Side side)
{
    const Force *force = &state->forces[side];
    int worth = WORTH_CELL * hexes_count(force->owned);
    int progress = hexwar_progress(setup, state, side);
    worth += progress * (setup->victory == VICTORY_HEXES ? WORTH_CELL : WORTH_CITY);
    FOR_EACH_ARMY(number, force)
    {
        const Army *army = &force->armies[number];
        worth += army->ready + (army->light + army->heavy + army->injured) / 2;
    }
    for (int slot = 0; slot <= DELAY_CAPTURED_INJURED; slot++)
        worth += force->queue[slot] * 3 / 4;
    return worth;
}

static gint64 play_future(const HexwarSetup *setup, HexwarState state, Random random)
{
    Side side = state.mover;
    Dice dice = dice_imagined(&random);
    gint64 worth = 0;
    for (int step = 0; step < HORIZON; step++) {
        HexwarOrders orders;
        if (step > 0)
            hexwar_march_greedily(setup, &state, &random, &orders);
        hexwar_finish_step(setup, &state, &dice, NULL);
        worth = worth_of_side(setup, &state, side) - worth_of_side(setup, &state, side_other(side));
        if (state.outcome != OUTCOME_OPEN) {
            int stake = state.winner == SIDE_NONE ? 0 : WORTH_WIN - step * WORTH_SPEED;
            return worth + (state.winner == side ? stake : -stake);
        }
    }
    return worth;
}

static void consider(Search *search, const Intent *intent)
{
    HexwarState state = *search->state;
    HexwarOrders orders;
    follow(search->setup, &state, intent, &orders);
    gint64 worth = 0;
    for (int index = 0; index < search->future_count; index++)
        worth += play_future(search->setup, state, search->futures[index]);
    if (worth - (gint64)WORTH_CHANGE * search->future_count > search->best_worth) {
        search->best_worth = worth;
        search->best = *intent;
    }
}

static void improve(Search *search, int number)
{
    const HexwarState *state = search->state;
    March marches[HEXWAR_MAX_REACH + 1];
    int count = hexwar_reach(search->setup, state, state->mover, number, marches);
    if (count == 0)
        return;
    marches[count++] = (March){.number = number};
    Intent intent = search->best;
    for (int index = 0; index < count; index++) {
        intent.by_number[number] = marches[index];
        consider(search, &intent);
    }
}

/* Fewer on a crowded board or with longer marches, so that a step takes about as long. */
static int count_futures(const HexwarSetup *setup, const HexwarState *state)
{
    int armies = hexes_count(state->forces[SIDE_ONE].occupied | state->forces[SIDE_TWO].occupied);
    int choices = (armies / 2 + 1) * 3 * setup->moves * (setup->moves + 1);
    return CLAMP(EFFORT / (choices * choices * HORIZON), 1, MOST_FUTURES);
}

static void march_by_search(const HexwarSetup *setup, HexwarState *state, Random *random,
                            HexwarOrders *orders)
{
    Search search = {.setup = setup, .state = state, .future_count = count_futures(setup, state)};
    HexwarState scratch = *state;
    hexwar_march_greedily(setup, &scratch, random, orders);
    for (int index = 0; index < orders->count; index++)
        search.best.by_number[orders->marches[index].number] = orders->marches[index];
    for (int pass = 0; pass < PASSES; pass++) {
        for (int index = 0; index < search.future_count; index++)
            search.futures[index] = (Random){random_next(random)};
        search.best_worth = G_MININT64;
        Intent so_far = search.best;
        consider(&search, &so_far);
        FOR_EACH_ARMY(number, &state->forces[state->mover])
        improve(&search, number);
    }
    follow(setup, state, &search.best, orders);
}

void hexwar_suggest(const HexwarSetup *setup, const HexwarState *state, Side side G_GNUC_UNUSED,
                    BotLevel level, Random *random, HexwarOrders *orders)
{
    HexwarState copy = *(const HexwarState *)state;
    orders->count = 0;
    if (level == BOT_RANDOM)
        march_at_random(setup, &copy, random, orders);
    else if (level == BOT_EASY)
        hexwar_march_greedily(setup, &copy, random, orders);
    else if (level == BOT_HARD)
        march_by_search(setup, &copy, random, orders);
}
