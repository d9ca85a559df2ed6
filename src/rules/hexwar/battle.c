/* Battles: who fights, what the dice cost each army, and what is captured. */
#include "rules/hexwar/hexwar.h"

typedef struct {
    int by_army[SIDE_SLOTS][HEXWAR_MAX_ARMIES + 1][LOSS_KINDS];
    uint64_t fought[SIDE_SLOTS]; /* army numbers */
} Losses;

static void join_battle(const HexwarSetup *setup, const HexwarState *state, Side side, int number,
                        Battle *battle)
{
    const Army *army = &state->forces[side].armies[number];
    int battles = hexes_count(hexwar_enemies_around(setup, state, side, army->hex));
    battle->numbers[side] = number;
    battle->battles[side] = battles;
    battle->shares[side] = army->ready / MAX(battles, 1);
}

int hexwar_battles(const HexwarSetup *setup, const HexwarState *state,
                   Battle battles[HEXWAR_MAX_BATTLES])
{
    const Force *first = &state->forces[SIDE_ONE];
    int count = 0;
    FOR_EACH_ARMY(number, first)
    {
        HexSet around = hexwar_enemies_around(setup, state, SIDE_ONE, first->armies[number].hex);
        uint64_t enemies = 0;
        while (around)
            enemies |= (uint64_t)1 << state->number_at[hexes_take(&around)];
        for (; enemies; count++) {
            join_battle(setup, state, SIDE_ONE, number, &battles[count]);
            join_battle(setup, state, SIDE_TWO, hexes_take(&enemies), &battles[count]);
        }
    }
    return count;
}

int hexwar_risk(const Battle *battle, Side side, LossKind kind)
{
    int sixteenths = kind == LOSS_DAZED ? 3 : 2;
    return (battle->shares[side_other(side)] * sixteenths + 15) / 16;
}

int hexwar_loss(const Battle *battle, Side side, LossKind kind, int roll)
{
    int percent = side == SIDE_ONE ? roll : HEXWAR_MAX_ROLL - roll;
    return (hexwar_risk(battle, side, kind) * percent + 50) / 100;
}

static void roll_battle(const Battle *battle, Dice *dice, int rolls[LOSS_KINDS], Losses *losses)
{
    for (LossKind kind = 0; kind < LOSS_KINDS; kind++)
        rolls[kind] = dice_roll(dice, HEXWAR_MAX_ROLL + 1);
    FOR_EACH_SIDE (side) {
        int number = battle->numbers[side];
        losses->fought[side] |= (uint64_t)1 << number;
        for (LossKind kind = 0; kind < LOSS_KINDS; kind++)
            losses->by_army[side][number][kind] += hexwar_loss(battle, side, kind, rolls[kind]);
    }
}

/* Cuts `losses` to what the army had to lose. */
static void suffer(Force *force, int number, int losses[LOSS_KINDS])
{
    Army *army = &force->armies[number];
    for (LossKind kind = 0; kind < LOSS_KINDS; kind++) {
        losses[kind] = MIN(losses[kind], army->ready);
        army->ready -= losses[kind];
    }
    force->vaporized += losses[LOSS_VAPORIZED];
    army->injured += losses[LOSS_INJURED];
    army->heavy += losses[LOSS_DAZED];
}

static void capture(HexwarState *state, Side side, int number)
{
    const Army *army = &state->forces[side].armies[number];
    int *queue = state->forces[side_other(side)].queue;
    queue[DELAY_CAPTURED_INJURED] += army->injured;
    queue[DELAY_CAPTURED_DAZED] += army->light + army->heavy;
    hexwar_remove(state, side, number);
}

static void settle(const HexwarSetup *setup, HexwarState *state, Losses *losses, Events *events)
{
    FOR_EACH_SIDE (side) {
        while (losses->fought[side]) {
            int number = hexes_take(&losses->fought[side]);
            suffer(&state->forces[side], number, losses->by_army[side][number]);
            if (events)
                hexwar_tell_losses(setup, state, side, number, losses->by_army[side][number],
                                   events);
            if (state->forces[side].armies[number].ready == 0)
                capture(state, side, number);
        }
    }
}

void hexwar_fight(const HexwarSetup *setup, HexwarState *state, Dice *dice, Events *events)
{
    Battle battles[HEXWAR_MAX_BATTLES];
    int count = hexwar_battles(setup, state, battles);
    if (count == 0)
        return;
    Losses losses = {0};
    for (int index = 0; index < count; index++) {
        int rolls[LOSS_KINDS];
        roll_battle(&battles[index], dice, rolls, &losses);
        if (events)
            hexwar_tell_rolls(setup, state, &battles[index], rolls, events);
    }
    settle(setup, state, &losses, events);
}
