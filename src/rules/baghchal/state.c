/* A position as text. */
#include "rules/baghchal/baghchal.h"

#include "base/text.h"

#include <string.h>

const char *const baghchal_side_names[] = {"goats", "tigers", NULL};

/* Reads `count` points from `first` on. */
static bool read_points(BaghchalBoard *board, const Line *line, Cell first, int count,
                        Mistakes *mistakes)
{
    int read = 0;
    for (const char *at = line->text; *at; at++) {
        char symbol = g_ascii_toupper(*at);
        if (g_ascii_isspace(symbol))
            continue;
        if (!strchr("GT.", symbol))
            return mistakes_add(mistakes, line->number,
                                "a point is G (a goat), T (a tiger) or . (empty)");
        if (read < count && symbol != '.')
            *(symbol == 'G' ? &board->goats : &board->tigers) |= points_of(first + read);
        read++;
    }
    return read == count ||
           mistakes_add(mistakes, line->number, "this line has %d points, not %d", read, count);
}

bool baghchal_read_board(BaghchalBoard *board, const Document *text, Mistakes *mistakes)
{
    Section rows = document_section(text, "board");
    Section goats = document_section(text, "goats");
    if (rows.count != BAGHCHAL_WIDTH)
        return mistakes_add(mistakes, rows.heading, "[board] has %d rows, not five", rows.count);
    bool sound = section_number(goats, "hand", 0, BAGHCHAL_GOATS, &board->hand, mistakes);
    if (goats.count > 1)
        sound = mistakes_add(mistakes, goats.lines[1].number, "[goats] has one line: hand = 20");
    for (int row = 0; row < BAGHCHAL_WIDTH; row++)
        if (!read_points(board, &rows.lines[row], row * BAGHCHAL_WIDTH, BAGHCHAL_WIDTH, mistakes))
            sound = false;
    if (!sound)
        return false;
    if (points_count(board->tigers) != BAGHCHAL_TIGERS)
        return mistakes_add(mistakes, rows.heading, "the board has %d tigers, not four",
                            points_count(board->tigers));
    if (baghchal_captured(board) < 0)
        return mistakes_add(mistakes, goats.lines[0].number,
                            "%d goats on the board and %d in hand make more than twenty",
                            points_count(board->goats), board->hand);
    return true;
}

/* Five groups of five, each followed by `separator`, but the last by a line break. */
static void write_points(const BaghchalBoard *board, char separator, GString *out)
{
    char text[BAGHCHAL_POINTS + BAGHCHAL_WIDTH];
    char *at = text;
    for (Cell cell = 0; cell < BAGHCHAL_POINTS; cell++) {
        *at++ = ".GT"[(board->goats >> cell & 1) + 2 * (board->tigers >> cell & 1)];
        if (cell % BAGHCHAL_WIDTH == BAGHCHAL_WIDTH - 1)
            *at++ = separator;
    }
    at[-1] = '\n';
    g_string_append_len(out, text, sizeof text);
}

void baghchal_write_state(const BaghchalSetup *setup G_GNUC_UNUSED, const BaghchalState *state,
                          GString *out)
{
    g_string_append(out, "[turn]\nmover ");
    g_string_append(out, baghchal_side_names[state->board.mover - SIDE_ONE]);
    g_string_append(out, "\n\n[goats]\nhand ");
    text_append_number(out, state->board.hand);
    g_string_append(out, "\n\n[board]\n");
    write_points(&state->board, '\n', out);
    if (state->quiet > 0)
        g_string_append(out, "\n[earlier]\n");
    for (int index = 0; index < state->quiet; index++)
        write_points(&state->earlier[index], ' ', out);
}

static void read_earlier(BaghchalState *state, Section earlier, Mistakes *mistakes)
{
    int most = state->board.hand > 0 ? 0 : BAGHCHAL_QUIET_LIMIT;
    if (earlier.count > most) {
        mistakes_add(mistakes, earlier.heading, "there can be at most %d earlier boards", most);
        return;
    }
    state->quiet = earlier.count;
    Side mover = state->board.mover;
    for (int index = earlier.count - 1; index >= 0; index--) {
        state->earlier[index].mover = mover = side_other(mover);
        read_points(&state->earlier[index], &earlier.lines[index], 0, BAGHCHAL_POINTS, mistakes);
    }
}

void baghchal_read_state(const BaghchalSetup *setup G_GNUC_UNUSED, BaghchalState *state,
                         const Document *text, Mistakes *mistakes)
{
    Section turn = document_section(text, "turn");
    const Line *mover = section_require(turn, "mover", "SIDE", mistakes);
    int choice = 0;
    if (mover)
        line_choice(mover, 1, "the mover", baghchal_side_names, &choice, mistakes);
    state->board.mover = (Side)(SIDE_ONE + choice);
    if (baghchal_read_board(&state->board, text, mistakes))
        read_earlier(state, document_section(text, "earlier"), mistakes);
}
