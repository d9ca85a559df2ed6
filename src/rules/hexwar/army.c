/* Armies on the board: placing, marching and merging them. */
#include "rules/hexwar/hexwar.h"

static void visit(HexwarState *state, Side side, Hex hex)
{
    state->forces[side].owned |= hexes_of(hex);
    state->forces[side_other(side)].owned &= ~hexes_of(hex);
}

void hexwar_place(HexwarState *state, Side side, int number, Army army)
{
    Force *force = &state->forces[side];
    force->armies[number] = army;
    force->numbers |= (uint64_t)1 << number;
    force->occupied |= hexes_of(army.hex);
    state->number_at[army.hex] = (uint8_t)number;
    visit(state, side, army.hex);
}

void hexwar_remove(HexwarState *state, Side side, int number)
{
    Force *force = &state->forces[side];
    Hex hex = force->armies[number].hex;
    force->armies[number] = (Army){0};
    force->numbers &= ~((uint64_t)1 << number);
    force->occupied &= ~hexes_of(hex);
    state->number_at[hex] = 0;
}

int hexwar_free_number(const Force *force)
{
    for (int number = 1; number <= HEXWAR_MAX_ARMIES; number++)
        if (!hexwar_has_army(force, number))
            return number;
    return 0;
}

int hexwar_reach(const HexwarSetup *setup, const HexwarState *state, Side side, int number,
                 March marches[HEXWAR_MAX_REACH])
{
    const Force *force = &state->forces[side];
    const March standing = {.number = number};
    Hex start = force->armies[number].hex;
    HexSet seen = hexes_of(start);
    int count = 0;
    for (int index = -1; index < count; index++) {
        const March *so_far = index < 0 ? &standing : &marches[index];
        if (so_far->length == setup->moves)
            break;
        Hex hex = index < 0 ? start : hexwar_march_end(so_far);
        bool merged = index >= 0 && hexes_have(force->occupied, hex);
        if (merged || hexwar_enemies_around(setup, state, side, hex))
            continue;
        for (HexSet next = setup->board.around[hex] & ~seen; next; count++) {
            marches[count] = *so_far;
            marches[count].path[marches[count].length++] = hexes_take(&next);
        }
        seen |= setup->board.around[hex];
    }
    return count;
}

void hexwar_march(const HexwarSetup *setup, HexwarState *state, Side side, const March *march,
                  Events *events)
{
    if (events)
        hexwar_tell_march(setup, state, side, march, events);
    Force *force = &state->forces[side];
    Army army = force->armies[march->number];
    hexwar_remove(state, side, march->number);
    for (int index = 0; index < march->length; index++)
        visit(state, side, march->path[index]);
    army.hex = hexwar_march_end(march);
    if (!hexes_have(force->occupied, army.hex)) {
        hexwar_place(state, side, march->number, army);
        return;
    }
    Army *host = &force->armies[state->number_at[army.hex]];
    host->ready += army.ready;
    host->injured += army.injured;
    host->light += army.light;
    host->heavy += army.heavy;
}
