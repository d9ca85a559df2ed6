/* The order forms, the sorting of a file's orders into phases, and the canonical text. */
#include "rules/counters/reader.h"

#include "base/text.h"
#include "hex/route.h"

#include <string.h>

enum { LISTED_IDS = 26 };

#define ID "[a-z0-9]{1,3}"
#define PLACE "(?:" PATTERN_DIRECTION "|\\d{1,6})"
#define WAY "(?:[ -]+(?:(?:and|then|to|at|via) )*+" PLACE "\\b)++"
#define ADVANCE "(?: and| then)* advanc(?:e|ing)(?: with)? (" ID ")"

const OrderForm counters_forms[] = {
    [FORM_MOVE] = {"move", "move (" ID ")(" WAY ")", "move A to 0403", 1},
    [FORM_ENTER] = {"enter", "enter (" ID ")(" WAY ")?", "enter C 0103 to 0303", 1},
    [FORM_ATTACK] = {"attack",
                     "attack ([a-z0-9]{1,4})(?: with((?: (?:[&+] )?" ID ")+?))?(?:" ADVANCE ")?",
                     "attack 0403 with A B advance A", 1},
    [FORM_ADVANCE] = {"advance", "advance(?: with)? (" ID ")", "attack 0403 with A B advance A", 1},
    [FORM_RETREAT] = {"retreat", "retreat (" ID ")(?: to)? (" PLACE ")", "retreat D 0504", 1},
    [FORM_STANDING] = {"retreats", "retreats? (auto|automatic|ask)", "retreats auto", 0},
    [FORM_STAY] = {"pass", "pass (" ID ")", "pass A", 1},
    [FORM_PASS] = {"pass", "pass", "pass", 0},
    {0},
};

bool counters_next_word(const char **text, CellName *word)
{
    *text += strspn(*text, " -&+");
    size_t length = strcspn(*text, " -");
    g_strlcpy(word->text, *text, MIN(length + 1, sizeof word->text));
    *text += length;
    return length > 0;
}

static char *list_ids(const Field *field, Side side)
{
    GString *out = g_string_new(NULL);
    int count = 0;
    for (Unit unit = 0; unit < field->battle->force.count; unit++) {
        const Counter *counter = counters_counter(field, unit);
        if (counter->side == side && field->position.places[unit] != PLACE_ELIMINATED &&
            count++ < LISTED_IDS)
            g_string_append_printf(out, "%s%s", out->len ? ", " : "", counter->id);
    }
    if (count > LISTED_IDS)
        g_string_append_printf(out, " and %d more", count - LISTED_IDS);
    return g_string_free(out, FALSE);
}

Unit counters_read_unit(Reader *reader, Side side, const char *id, int line)
{
    const Force *force = &reader->field->battle->force;
    Unit unit = counters_find_unit(force, side, id);
    if (unit != UNIT_NONE && reader->field->position.places[unit] != PLACE_ELIMINATED)
        return unit;
    bool own = side == reader->side;
    const char *cause = "is not a unit";
    if (unit != UNIT_NONE)
        cause = "has been eliminated";
    else if (counters_find_unit(force, side_other(side), id) != UNIT_NONE)
        cause = own ? "is the enemy's" : "is your own";
    g_autofree char *shown = g_ascii_strup(id, -1);
    g_autofree char *ids = list_ids(reader->field, side);
    mistakes_add(reader->mistakes, line, "%s %s; %s %s", shown, cause,
                 own ? "you have" : "the enemy has", ids);
    return UNIT_NONE;
}

static void read_standing(Reader *reader, const Clause *clause)
{
    Standing standing = strcmp(clause->parts[1], "ask") == 0 ? STANDING_ASK : STANDING_AUTO;
    if (reader->orders->standing != STANDING_KEPT && reader->orders->standing != standing)
        mistakes_add(reader->mistakes, clause->line,
                     "\"retreats auto\" and \"retreats ask\" are both here; keep one");
    reader->orders->standing = standing;
    reader->field->position.retreats_auto[reader->side] = standing == STANDING_AUTO;
}

static void read_each(Reader *reader, Clauses clauses, unsigned forms,
                      void (*read)(Reader *reader, const Clause *clause))
{
    for (int index = 0; index < clauses.count; index++)
        if (forms & (1U << clauses.items[index].form))
            read(reader, &clauses.items[index]);
}

static const Clause *find_form(Clauses clauses, unsigned forms)
{
    for (int index = 0; index < clauses.count; index++)
        if (forms & (1U << clauses.items[index].form))
            return &clauses.items[index];
    return NULL;
}

static void refuse_retreat(Reader *reader, const Clause *clause)
{
    mistakes_add(reader->mistakes, clause->line,
                 "no retreat is awaited: a unit retreats only when a combat makes it, and you are "
                 "asked then; to go somewhere now, use \"move\"");
}

/* Moves come before combat wherever they are written. */
static void read_turn(Reader *reader, Clauses clauses)
{
    const unsigned moves = 1U << FORM_MOVE | 1U << FORM_ENTER;
    read_each(reader, clauses, moves | 1U << FORM_STAY, counters_read_move);
    read_each(reader, clauses, 1U << FORM_ATTACK, counters_read_attack);
    read_each(reader, clauses, 1U << FORM_ADVANCE, counters_read_advance);
    read_each(reader, clauses, 1U << FORM_RETREAT, refuse_retreat);

    const Clause *pass = find_form(clauses, 1U << FORM_PASS);
    const Clause *act = find_form(clauses, moves | 1U << FORM_ATTACK);
    if (pass && act)
        mistakes_add(reader->mistakes, pass->line,
                     "\"pass\" gives up the whole turn, but line %d uses it; leave one out (units "
                     "with no order stay where they are)",
                     act->line);
    if (!find_form(clauses, ~(1U << FORM_STANDING)))
        mistakes_add(reader->mistakes, clauses.items[0].line,
                     "a standing order alone would give up your turn; send it with your moves, or "
                     "with \"pass\"");
}

void counters_read_orders(const Battle *battle, const Position *position, Side side,
                          Clauses clauses, Orders *orders, Mistakes *mistakes)
{
    g_autoptr(Field) field = counters_field_new(battle, position);
    Reader reader = {.field = field, .side = side, .orders = orders, .mistakes = mistakes};
    read_each(&reader, clauses, 1U << FORM_STANDING, read_standing);
    if (position->retreating.count)
        counters_read_retreats(&reader, clauses);
    else
        read_turn(&reader, clauses);
}

void counters_write_attack(const Battle *battle, const Attack *attack, Cell target, GString *out)
{
    g_string_append(out, "attack");
    text_put_word(out, grid_name(&battle->map.grid, target).text);
    text_put_word(out, "with");
    for (int index = 0; index < attack->attackers.count; index++)
        text_put_word(out, battle->force.counters[attack->attackers.units[index]].id);
    if (attack->advancer != UNIT_NONE) {
        text_put_word(out, "advance");
        text_put_word(out, battle->force.counters[attack->advancer].id);
    }
    g_string_append_c(out, '\n');
}

static void write_move(const Battle *battle, const Move *move, GString *out)
{
    g_string_append(out, move->entry == CELL_NONE ? "move" : "enter");
    text_put_word(out, battle->force.counters[move->unit].id);
    if (move->entry != CELL_NONE)
        text_put_word(out, grid_name(&battle->map.grid, move->entry).text);
    for (int index = 0; index < move->length; index++)
        text_put_word(out, direction_name((Direction)move->route[index]));
    g_string_append_c(out, '\n');
}

void counters_write_orders(const Battle *battle, const Position *position, Side side G_GNUC_UNUSED,
                           const Orders *orders, GString *out)
{
    if (orders->standing != STANDING_KEPT)
        g_string_append(out,
                        orders->standing == STANDING_AUTO ? "retreats auto\n" : "retreats ask\n");
    for (int index = 0; index < orders->move_count; index++)
        write_move(battle, &orders->moves[index], out);
    for (int index = 0; index < orders->attacks.count; index++) {
        const Attack *attack = &orders->attacks.items[index];
        counters_write_attack(battle, attack, position->places[attack->defender], out);
    }
    for (int index = 0; index < orders->retreat_count; index++) {
        g_string_append(out, "retreat");
        text_put_word(out, battle->force.counters[orders->retreats[index].unit].id);
        text_put_word(out, grid_name(&battle->map.grid, orders->retreats[index].to).text);
        g_string_append_c(out, '\n');
    }
    if (!position->retreating.count && !orders->move_count && !orders->attacks.count)
        g_string_append(out, "pass\n");
}
