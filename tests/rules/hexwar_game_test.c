/* Hex War: victory, scenarios, saved positions, and what holds through whole games. */
#include "rules/hexwar/hexwar.h"
#include "support/hexwar.h"

static const char *const scenarios[] = {"hexwar/cities", "hexwar/far", "hexwar/near",
                                        "hexwar/control", "hexwar/hexes"};

static void assert_result(const Table *table, Side winner, const char *reason)
{
    assert_true(table->view->over);
    assert_int_equal(table->view->winner, winner);
    assert_contains(table->view->reason, reason);
}

TEST(entering_the_capital_wins_even_for_an_army_that_falls_there)
{
    g_autoptr(Table) table = hexwar_table("1 7.5 400|2 8.2 1", "victory=capital moves=2");
    table_play(table, "pass", NULL, NO_ROLLS);
    table_play(table, NULL, "move 1 e e", ROLLS(0, 0, 0));
    assert_null(table_unit(table, SIDE_TWO, "1"));
    assert_result(table, SIDE_TWO, "bravo entered the enemy capital");
}

TEST(upkeep_does_not_save_a_capital_that_was_passed_through)
{
    g_autoptr(Table) table = hexwar_table("1 4.0 9|2 7.3 9", "victory=capital moves=3");
    table_play(table, "pass", NULL, NO_ROLLS);
    table_play(table, NULL, "move 1 e", NO_ROLLS);
    hexwar_pass_turns(table, 1);
    table_play(table, "pass", NULL, NO_ROLLS);
    table_play(table, NULL, "move 1 se nw nw", NO_ROLLS);
    assert_int_equal(hexwar_cell(table, "8.4")->owner, SIDE_ONE);
    assert_result(table, SIDE_TWO, "capital");
}

#define FIVE_CITIES "1 8.4 9|1 8.0 9|1 4.8 9|1 5.5 9|1 6.3 9|"

TEST(the_eighth_city_wins)
{
    g_autoptr(Table) table = hexwar_table(FIVE_CITIES "1 4.0 9|1 5.1 9|1 3.7 9|2 0.4 9", NULL);
    table_play(table, "move 7 e", NULL, NO_ROLLS);
    table_play(table, NULL, "pass", NO_ROLLS);
    assert_false(table->view->over);
    table_play(table, "move 8 w", NULL, NO_ROLLS);
    assert_result(table, SIDE_ONE, "cities");
}

TEST(control_of_six_cities_counts_only_after_the_opponents_step)
{
    g_autoptr(Table) table = hexwar_table(FIVE_CITIES "1 5.1 9|2 3.2 9", "victory=control");
    table_play(table, "move 6 e", NULL, NO_ROLLS);
    assert_false(table->view->over);
    table_play(table, NULL, "pass", NO_ROLLS);
    assert_result(table, SIDE_ONE, "controls");
}

TEST(an_army_in_battle_controls_no_city)
{
    g_autoptr(Table) table = hexwar_table(FIVE_CITIES "1 5.1 9|2 3.2 9", "victory=control");
    table_play(table, "move 6 e", NULL, NO_ROLLS);
    table_play(table, NULL, "move 1 se", ROLLS(50, 50, 50));
    assert_false(table->view->over);
}

TEST(the_fortieth_cell_wins)
{
    g_autoptr(GString) armies = g_string_new("2 0.4 9");
    for (int t = 4; t <= 7; t++)
        for (int b = 0; t + b <= 12; b++)
            g_string_append_printf(armies, "|1 %d.%d 1", t, b);
    g_autoptr(Table) table = hexwar_table(armies->str, "victory=hexes");
    table_play(table, "1 ne; 2 ne; 3 ne; 4 ne; 5 ne; 6 ne; 7 ne; 8 ne; 25 se", NULL, NO_ROLLS);
    table_play(table, NULL, "pass", NO_ROLLS);
    assert_false(table->view->over);
    table_play(table, "26 se", NULL, NO_ROLLS);
    assert_result(table, SIDE_ONE, "cells");
}

TEST(at_the_limit_more_cells_win_and_equal_cells_draw)
{
    g_autoptr(Table) level = hexwar_table("1 8.4 9|2 0.4 9", NULL);
    hexwar_pass_turns(level, 59);
    table_play(level, "pass", NULL, NO_ROLLS);
    assert_false(level->view->over);
    table_play(level, NULL, "pass", NO_ROLLS);
    assert_result(level, SIDE_NONE, "limit");

    g_autoptr(Table) ahead = hexwar_table("1 8.4 9|2 0.4 9", "limit=1");
    table_play(ahead, "pass", NULL, NO_ROLLS);
    table_play(ahead, NULL, "move 1 e", NO_ROLLS);
    assert_result(ahead, SIDE_TWO, "bravo owns more cells");
}

TEST(an_impossible_scenario_is_refused_by_line)
{
    static const char *const cases[][2] = {
        {"1 8.4 5", ":8: 8.4 holds an army already"},
        {"1 9.9 5", ":8: 9.9 is not a cell"},
        {"3 4.4 5", ":8: "},
        {"1 4.4 10000", ":8: "},
        {"[queue]\ndraw 9 3", ":9: "},
        {"[options]\ngoal = 3", ":9: the goal is 3 cities, but the map has 2"},
        {"[options]\ngoal = 1", "side 1 would win before the first move"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *text = g_strconcat("game = hexwar\n[map]\ncities 8.4 4.4\nhomes 8.4 0.4\n"
                                            "[armies]\n1 8.4 9\n2 0.4 9\n",
                                            cases[index][0], NULL);
        g_autofree char *mistakes = table_scenario_mistakes(text);
        assert_contains(mistakes, cases[index][1]);
    }
}

TEST(a_damaged_position_is_refused)
{
    static const char *const cases[][3] = {
        {"army 1 0.4 9", "army 1 8.4 9", "this cell"},
        {"army 1 0.4 9", "army 1 4.4 9", "does not own"},
        {"army 1 0.4 9", "army 32 0.4 9", "number"},
        {"army 1 0.4 9", "army 1 0.4 0", "robots"},
        {"army 1 0.4 9", "army 1 0.4 19999999", "robots"},
        {"owns 0.4", "owns 0.4 8.4", "owned twice"},
        {"queue 0", "queue", "21 numbers"},
        {"open 0", "goal 0", "winner"},
        {"[side2]", "[other]", "missing"},
    };
    g_autoptr(Table) table = hexwar_table("1 8.4 9|2 0.4 9", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GString) text = g_string_new(table_state(table));
        assert_int_equal(g_string_replace(text, cases[index][0], cases[index][1], 1), 1);
        g_autoptr(Mistakes) mistakes = mistakes_new();
        g_autoptr(Document) document = document_parse(text->str, mistakes);
        HexwarState state;
        hexwar_read_state(table->game->scenario->setup, &state, document, mistakes);
        g_autofree char *why = mistakes_format(mistakes, "state");
        assert_contains(why, cases[index][2]);
    }
}

static int count_robots(const HexwarState *state)
{
    int total = 0;
    FOR_EACH_SIDE (side) {
        const Force *force = &state->forces[side];
        total += force->vaporized;
        for (int slot = 0; slot < HEXWAR_QUEUE_SLOTS; slot++)
            total += force->queue[slot];
        FOR_EACH_ARMY(number, force)
        {
            const Army *army = &force->armies[number];
            assert_true(army->ready > 0);
            total += army->ready + army->injured + army->light + army->heavy;
        }
    }
    return total;
}

/* Plays to the end, checking at each step that only income changes the number of robots. */
static HexwarState play_out(const char *name, int moves, BotLevel one, BotLevel two, Random *random)
{
    g_autofree char *setting = g_strdup_printf("moves=%d", moves);
    g_autoptr(Scenario) scenario = scenario_builtin(name, (const char *[]){setting, NULL}, NULL);
    Dice dice = dice_imagined(random);
    HexwarState state;
    hexwar_start(scenario->setup, &state, &dice, NULL);
    int expected = count_robots(&state);
    while (state.outcome == OUTCOME_OPEN) {
        Side mover = state.mover;
        HexwarOrders orders;
        const HexwarOrders *given[SIDE_SLOTS] = {NULL};
        given[mover] = &orders;
        hexwar_suggest(scenario->setup, &state, mover, mover == SIDE_ONE ? one : two, random,
                       &orders);
        hexwar_resolve(scenario->setup, &state, given, &dice, NULL);
        if (mover == SIDE_TWO)
            expected += hexes_count(state.forces[SIDE_ONE].owned | state.forces[SIDE_TWO].owned);
        assert_int_equal(count_robots(&state), expected);
    }
    return state;
}

TEST(robots_are_conserved_at_every_step_of_random_games)
{
    Random random = random_from_text("conservation");
    int vaporized = 0;
    for (int game = 0; game < 300; game++) {
        HexwarState end = play_out(scenarios[game % 5], 1 + game % 3, BOT_RANDOM,
                                   game % 4 ? BOT_RANDOM : BOT_EASY, &random);
        vaporized += end.forces[SIDE_ONE].vaporized;
    }
    assert_true(vaporized > 10000);
}

TEST(the_hard_bot_beats_the_random_one_from_either_side_of_every_scenario)
{
    Random random = random_from_text("bots");
    for (size_t index = 0; index < G_N_ELEMENTS(scenarios); index++) {
        assert_int_equal(play_out(scenarios[index], 1, BOT_HARD, BOT_RANDOM, &random).winner,
                         SIDE_ONE);
        assert_int_equal(play_out(scenarios[index], 1, BOT_RANDOM, BOT_HARD, &random).winner,
                         SIDE_TWO);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entering_the_capital_wins_even_for_an_army_that_falls_there),
        cmocka_unit_test(upkeep_does_not_save_a_capital_that_was_passed_through),
        cmocka_unit_test(the_eighth_city_wins),
        cmocka_unit_test(control_of_six_cities_counts_only_after_the_opponents_step),
        cmocka_unit_test(an_army_in_battle_controls_no_city),
        cmocka_unit_test(the_fortieth_cell_wins),
        cmocka_unit_test(at_the_limit_more_cells_win_and_equal_cells_draw),
        cmocka_unit_test(an_impossible_scenario_is_refused_by_line),
        cmocka_unit_test(a_damaged_position_is_refused),
        cmocka_unit_test(robots_are_conserved_at_every_step_of_random_games),
        cmocka_unit_test(the_hard_bot_beats_the_random_one_from_either_side_of_every_scenario),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
