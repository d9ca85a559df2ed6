/* A position as text.
 *
 *     [turn]
 *     number 3
 *     mover 1
 *     outcome open 0          open, goal or limit; then the winning side, or 0
 *     [side1]
 *     owns 7.4 7.5 8.3 8.4
 *     queue 12 0 7 ...
 *     vaporized 5
 *     army 1 7.4 31 2 0 2     number, cell, ready, injured, lightly and heavily dazed
 */
#include "base/text.h"
#include "rules/hexwar/hexwar.h"

/* Over three times what the longest game can raise, and small enough that no sum overflows. */
enum { MAX_ROBOTS = 20000000, MAX_TURN = 10000000 };

static const char *const outcomes[] = {"open", "goal", "limit", NULL};
static const char *const side_sections[SIDE_SLOTS] = {NULL, "side1", "side2"};

static void write_numbers(GString *out, const char *before, const int *numbers, int count)
{
    g_string_append(out, before);
    for (int index = 0; index < count; index++)
        text_put_number(out, numbers[index]);
}

static void write_hex(GString *out, const HexBoard *board, Hex hex)
{
    text_put_word(out, hexwar_hex_name(board, hex).text);
}

static void write_force(const HexBoard *board, const Force *force, GString *out)
{
    g_string_append(out, "owns");
    for (HexSet owned = force->owned; owned;)
        write_hex(out, board, hexes_take(&owned));
    write_numbers(out, "\nqueue", force->queue, HEXWAR_QUEUE_SLOTS);
    write_numbers(out, "\nvaporized", &force->vaporized, 1);
    FOR_EACH_ARMY(number, force)
    {
        const Army *army = &force->armies[number];
        write_numbers(out, "\narmy", &number, 1);
        write_hex(out, board, army->hex);
        write_numbers(out, "", (int[]){army->ready, army->injured, army->light, army->heavy}, 4);
    }
    g_string_append_c(out, '\n');
}

void hexwar_write_state(const HexwarSetup *setup, const HexwarState *state, GString *out)
{
    write_numbers(out, "[turn]\nnumber", &state->turn, 1);
    write_numbers(out, "\nmover", &(int){(int)state->mover}, 1);
    g_string_append(out, "\noutcome ");
    write_numbers(out, outcomes[state->outcome], &(int){(int)state->winner}, 1);
    g_string_append(out, "\n\n[side1]\n");
    write_force(&setup->board, &state->forces[SIDE_ONE], out);
    g_string_append(out, "\n[side2]\n");
    write_force(&setup->board, &state->forces[SIDE_TWO], out);
}

typedef struct {
    const HexBoard *board;
    HexwarState *state;
    Mistakes *mistakes;
    int robots; /* so far */
} Reader;

static bool read_robots(Reader *reader, const Line *line, int index, int least, int *robots)
{
    if (!line_number(line, index, "a count of robots", least, MAX_ROBOTS - reader->robots, robots,
                     reader->mistakes))
        return false;
    reader->robots += *robots;
    return true;
}

static bool read_turn(Reader *reader, Section section)
{
    HexwarState *state = reader->state;
    Mistakes *mistakes = reader->mistakes;
    int mover = 0, outcome = 0, winner = 0;
    const Line *line = section_require(section, "outcome", "OUTCOME WINNER", mistakes);
    if (!line || !section_number(section, "number", 1, MAX_TURN, &state->turn, mistakes) ||
        !section_number(section, "mover", SIDE_ONE, SIDE_TWO, &mover, mistakes) ||
        !line_choice(line, 1, "the outcome", outcomes, &outcome, mistakes) ||
        !line_number(line, 2, "the winner", outcome == OUTCOME_GOAL ? SIDE_ONE : SIDE_NONE,
                     outcome == OUTCOME_OPEN ? SIDE_NONE : SIDE_TWO, &winner, mistakes))
        return false;
    state->mover = (Side)mover;
    state->outcome = (Outcome)outcome;
    state->winner = (Side)winner;
    return true;
}

static bool read_owned(Reader *reader, Side side, const Line *line)
{
    Force *forces = reader->state->forces;
    for (int index = 1; index < line->count; index++) {
        Hex hex =
            hexwar_hex_read(reader->board, line->words[index], line->number, reader->mistakes);
        if (hex == HEX_NONE)
            return false;
        if (hexes_have(forces[SIDE_ONE].owned | forces[SIDE_TWO].owned, hex))
            return mistakes_add(reader->mistakes, line->number, "%s is owned twice",
                                line->words[index]);
        forces[side].owned |= hexes_of(hex);
    }
    return true;
}

static bool read_queue(Reader *reader, Force *force, const Line *line)
{
    bool read = line_expect(line, HEXWAR_QUEUE_SLOTS + 1, HEXWAR_QUEUE_SLOTS + 1,
                            "queue, then 21 numbers", reader->mistakes);
    for (int slot = 0; read && slot < HEXWAR_QUEUE_SLOTS; slot++)
        read = read_robots(reader, line, slot + 1, 0, &force->queue[slot]);
    return read;
}

static bool read_army(Reader *reader, Side side, const Line *line)
{
    HexwarState *state = reader->state;
    Mistakes *mistakes = reader->mistakes;
    Army army = {0};
    int number = 0;
    if (!line_expect(line, 7, 7, "army NUMBER CELL READY INJURED LIGHT HEAVY", mistakes) ||
        !line_number(line, 1, "the army's number", 1, HEXWAR_MAX_ARMIES, &number, mistakes) ||
        !read_robots(reader, line, 3, 1, &army.ready) ||
        !read_robots(reader, line, 4, 0, &army.injured) ||
        !read_robots(reader, line, 5, 0, &army.light) ||
        !read_robots(reader, line, 6, 0, &army.heavy))
        return false;
    army.hex = hexwar_hex_read(reader->board, line->words[2], line->number, mistakes);
    if (army.hex == HEX_NONE)
        return false;
    if (hexwar_has_army(&state->forces[side], number) || state->number_at[army.hex])
        return mistakes_add(mistakes, line->number, "another army has this number or this cell");
    if (!hexes_have(state->forces[side].owned, army.hex))
        return mistakes_add(mistakes, line->number, "army %d's side does not own its cell", number);
    hexwar_place(state, side, number, army);
    return true;
}

static bool read_force(Reader *reader, Side side, Section section)
{
    Force *force = &reader->state->forces[side];
    const Line *owns = section_require(section, "owns", "CELL...", reader->mistakes);
    const Line *queue = section_require(section, "queue", "NUMBER...", reader->mistakes);
    const Line *vaporized = section_require(section, "vaporized", "NUMBER", reader->mistakes);
    if (!owns || !queue || !vaporized || !read_owned(reader, side, owns) ||
        !read_queue(reader, force, queue) ||
        !read_robots(reader, vaporized, 1, 0, &force->vaporized))
        return false;
    for (const Line *line = section.lines; line < section.lines + section.count; line++) {
        if (line == owns || line == queue || line == vaporized)
            continue;
        if (!line_is(line, "army"))
            return mistakes_add(reader->mistakes, line->number, "expected an \"army\" line");
        if (!read_army(reader, side, line))
            return false;
    }
    return true;
}

void hexwar_read_state(const HexwarSetup *setup, HexwarState *state, const Document *text,
                       Mistakes *mistakes)
{
    Reader reader = {.board = &setup->board, .state = state, .mistakes = mistakes};
    *reader.state = (HexwarState){0};
    bool read = read_turn(&reader, document_section(text, "turn"));
    FOR_EACH_SIDE (side)
        read = read && read_force(&reader, side, document_section(text, side_sections[side]));
}
