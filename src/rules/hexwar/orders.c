/* Reads and writes orders. Each is checked on the board as the ones before it left it. */
#include "base/text.h"
#include "hex/route.h"
#include "rules/hexwar/hexwar.h"

#define ARMY "(?:army )?[#\\[(]?(\\d+)[\\])]?"
#define STEP_NAME "(?:[ns][ew]|[ew])"

typedef enum {
    FORM_MOVE_TO,
    FORM_MOVE_CELL,
    FORM_MOVE,
    FORM_BARE_TO,
    FORM_BARE,
    FORM_MERGE,
    FORM_PASS_ARMY,
    FORM_PASS,
    FORM_ATTACK,
} Form;

const OrderForm hexwar_forms[] = {
    [FORM_MOVE_TO] = {"move", "move " ARMY " to (\\d+(?:[. ]\\d+)?)", "move 3 to 4.4", 1},
    [FORM_MOVE_CELL] = {"move", "move " ARMY " (\\d+\\.\\d+)", "move 3 to 4.4", 1},
    [FORM_MOVE] = {"move", "move " ARMY " (" PATTERN_ROUTE ")", "move 3 NE", 1},
    [FORM_BARE_TO] = {"move", ARMY " to (\\d\\.\\d)", "move 3 to 4.4", 1},
    [FORM_BARE] = {"move", ARMY " (" STEP_NAME "(?:[ -]" PATTERN_ROUTE ")?)", "move 3 NE", 1},
    [FORM_MERGE] = {"merge", "merge " ARMY " (?:into|with) " ARMY, "merge 3 into 2", 1},
    [FORM_PASS_ARMY] = {"pass", "pass " ARMY, "pass 3", 1},
    [FORM_PASS] = {"pass", "pass", "pass", 0},
    /* No order, but the one that players of other games will try. */
    [FORM_ATTACK] = {"attack", "attack " ARMY "\\b.*", "move 3 NE", 1},
    {0},
};

typedef struct {
    const HexwarSetup *setup;
    const HexwarState *before;
    HexwarState state;
    Side side;
    int line;
    const Clause *ordered[HEXWAR_MAX_ARMIES + 1]; /* each army's order so far */
    Mistakes *mistakes;
} Reader;

static const Army *army_of(const Reader *reader, int number)
{
    return &reader->state.forces[reader->side].armies[number];
}

static CellName name_of(const Reader *reader, Hex hex)
{
    return hexwar_hex_name(&reader->setup->board, hex);
}

/* 0 after a mistake. */
static int read_number(const Reader *reader, const HexwarState *state, const char *word)
{
    const Force *force = &state->forces[reader->side];
    int number = 0;
    if (text_number(word, 1, HEXWAR_MAX_ARMIES, &number) && hexwar_has_army(force, number))
        return number;
    g_autoptr(GString) list = g_string_new(NULL);
    int index = 0;
    FOR_EACH_ARMY(own, force)
    {
        char item[12];
        g_snprintf(item, sizeof item, "%d", own);
        text_append_item(list, item, index++, hexes_count(force->numbers), "and");
    }
    mistakes_add(reader->mistakes, reader->line, "you have no army %.12s; %s%s", word,
                 index ? "you have " : "with no army on the board, write \"pass\"", list->str);
    return 0;
}

/* Whether no enemy holds an army that has come to `hex` by `moves` moves. */
static bool check_free(const Reader *reader, int number, Hex hex, int moves)
{
    HexSet enemies = hexwar_enemies_around(reader->setup, &reader->state, reader->side, hex);
    if (!enemies)
        return true;
    Hex enemy = hexes_take(&enemies);
    if (moves > 0)
        return mistakes_add(reader->mistakes, reader->line,
                            "army %d must stop at %s, next to the enemy at %s; end its move there",
                            number, name_of(reader, hex).text, name_of(reader, enemy).text);
    return mistakes_add(reader->mistakes, reader->line,
                        "army %d is locked in battle with the enemy's army %d at %s and cannot "
                        "move; leave it without an order",
                        number, reader->state.number_at[enemy], name_of(reader, enemy).text);
}

static bool refuse_edge(const Reader *reader, Hex hex, Direction direction)
{
    const HexBoard *board = &reader->setup->board;
    DirectionSet open = 0;
    for (HexSet around = board->around[hex]; around;)
        open |= 1U << hexwar_direction(board, hex, hexes_take(&around));
    return mistakes_take(reader->mistakes, reader->line,
                         route_explain(&hexwar_grid, board->cells[hex], open,
                                       "%s of %s is off the board", direction_name(direction),
                                       name_of(reader, hex).text));
}

static bool read_route(const Reader *reader, const char *text, March *march)
{
    const HexBoard *board = &reader->setup->board;
    int number = march->number, allowed = reader->setup->moves;
    Direction moves[HEXWAR_MAX_MOVES];
    int count =
        route_read(&hexwar_grid, text, moves, HEXWAR_MAX_MOVES, reader->line, reader->mistakes);
    Hex hex = army_of(reader, number)->hex;
    for (int index = 0; index < count; index++) {
        if (index == allowed)
            return mistakes_add(reader->mistakes, reader->line,
                                "army %d has %d move%s and this is its %s", number, allowed,
                                text_plural(allowed), route_ordinal(index + 1).text);
        if (reader->state.number_at[hex] && reader->state.number_at[hex] != number)
            return mistakes_add(reader->mistakes, reader->line,
                                "army %d merges into army %d at %s, which ends its move", number,
                                reader->state.number_at[hex], name_of(reader, hex).text);
        if (!check_free(reader, number, hex, index))
            return false;
        Cell cell = grid_neighbour(&hexwar_grid, board->cells[hex], moves[index]);
        if (cell == CELL_NONE)
            return refuse_edge(reader, hex, moves[index]);
        hex = march->path[march->length++] = hexwar_hex_at(board, cell);
    }
    return count > 0;
}

static bool refuse_destination(const Reader *reader, int number, Hex goal, const March *options,
                               int count)
{
    int distance = reader->setup->board.distance[army_of(reader, number)->hex][goal];
    int moves = reader->setup->moves;
    g_autoptr(GString) text = g_string_new(name_of(reader, goal).text);
    if (distance == 0)
        g_string_append_printf(text, " is where army %d stands", number);
    else if (hexes_have(reader->state.forces[side_other(reader->side)].occupied, goal))
        g_string_append(text, " holds an enemy, and battles are fought from the next cell");
    else if (distance > moves)
        g_string_append_printf(text, " is %d cells away and army %d has %d move%s", distance,
                               number, moves, text_plural(moves));
    else
        g_string_append_printf(text, " is cut off: army %d would merge or meet an enemy first",
                               number);
    g_string_append(text, "; it can reach ");
    for (int index = 0; index < count; index++)
        text_append_item(text, name_of(reader, hexwar_march_end(&options[index])).text, index,
                         count, "or");
    return mistakes_add(reader->mistakes, reader->line, "%s", text->str);
}

static bool find_route(const Reader *reader, Hex goal, March *march)
{
    if (goal == HEX_NONE)
        return false;
    March options[HEXWAR_MAX_REACH];
    int count = hexwar_reach(reader->setup, &reader->state, reader->side, march->number, options);
    for (int index = 0; index < count; index++) {
        if (hexwar_march_end(&options[index]) == goal) {
            *march = options[index];
            return true;
        }
    }
    return refuse_destination(reader, march->number, goal, options, count);
}

static bool read_march(const Reader *reader, const Clause *clause, March *march)
{
    const char *where = clause->parts[2];
    if (!check_free(reader, march->number, army_of(reader, march->number)->hex, 0))
        return false;
    if (clause->form == FORM_MOVE || clause->form == FORM_BARE)
        return read_route(reader, where, march);
    if (clause->form != FORM_MERGE)
        return find_route(
            reader, hexwar_hex_read(&reader->setup->board, where, reader->line, reader->mistakes),
            march);
    int host = read_number(reader, &reader->state, where);
    return host && find_route(reader, army_of(reader, host)->hex, march);
}

/* Whether the clause is a march that can be made. */
static bool read_clause(Reader *reader, const Clause *clause, March *march)
{
    reader->line = clause->line;
    if (clause->form == FORM_PASS)
        return false;
    if (clause->form == FORM_ATTACK)
        return mistakes_add(reader->mistakes, clause->line,
                            "battles need no order: an army fights every enemy next to it");
    *march = (March){.number = read_number(reader, reader->before, clause->parts[1])};
    if (march->number == 0)
        return false;
    const Clause *earlier = reader->ordered[march->number];
    if (earlier)
        return mistakes_add(reader->mistakes, clause->line,
                            "army %d already has an order, on line %d; keep one of the two",
                            march->number, earlier->line);
    reader->ordered[march->number] = clause;
    return clause->form != FORM_PASS_ARMY && read_march(reader, clause, march);
}

void hexwar_read_orders(const HexwarSetup *setup, const HexwarState *state, Side side,
                        Clauses clauses, HexwarOrders *orders, Mistakes *mistakes)
{
    Reader reader = {.setup = setup, .before = state, .side = side, .mistakes = mistakes};
    reader.state = *reader.before;
    orders->count = 0;
    for (int index = 0; index < clauses.count; index++) {
        March march = {0};
        if (!read_clause(&reader, &clauses.items[index], &march))
            continue;
        hexwar_march(setup, &reader.state, side, &march, NULL);
        orders->marches[orders->count++] = march;
    }
}

void hexwar_write_orders(const HexwarSetup *setup, const HexwarState *state, Side side,
                         const HexwarOrders *orders, GString *out)
{
    if (orders->count == 0)
        g_string_append(out, "pass\n");
    for (const March *march = orders->marches; march < orders->marches + orders->count; march++) {
        Direction moves[HEXWAR_MAX_MOVES] = {0};
        Hex hex = state->forces[side].armies[march->number].hex;
        for (int index = 0; index < march->length; hex = march->path[index++])
            moves[index] = hexwar_direction(&setup->board, hex, march->path[index]);
        g_string_append(out, "move ");
        text_append_number(out, march->number);
        route_write(out, moves, march->length);
        g_string_append_c(out, '\n');
    }
}
