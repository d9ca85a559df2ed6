/* Capitals: the scenarios, and the terrain that the dice place. */
#include "rules/capitals/capitals.h"
#include "support/table.h"

typedef struct {
    const CapitalsMap *map;
    Ground ground;
} Patch;

static int patch_cost(const void *context, Cell from G_GNUC_UNUSED,
                      Direction direction G_GNUC_UNUSED, Cell to, int spent G_GNUC_UNUSED)
{
    const Patch *patch = context;
    return patch->map->at[to] == patch->ground ? 1 : REACH_CLOSED;
}

/* Checks that there are `total` cells of a kind, in connected patches of `size`. */
static void expect_patches(const Grid *grid, const CapitalsMap *map, Ground ground, int size,
                           int total)
{
    g_autoptr(Reach) reach = reach_new(grid);
    Patch patch = {map, ground};
    for (Cell cell = 0; cell < grid_size(grid); cell++) {
        if (map->at[cell] != ground)
            continue;
        const Cell *cells;
        reach_search(reach, cell, CELL_NONE, G_MAXINT, patch_cost, &patch);
        assert_int_equal(reach_cells(reach, &cells), size);
        total--;
    }
    assert_int_equal(total, 0);
}

static void expect_ways(const CapitalsSetup *setup, const CapitalsState *state)
{
    g_autoptr(Reach) reach = reach_new(&setup->grid);
    FOR_EACH_SIDE (side) {
        capitals_survey(setup, &state->map, side, reach);
        for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
            const Division *division = &state->position.armies[side][index];
            assert_true(division->strength == 0 || reach_cost(reach, division->cell) > 0);
        }
    }
}

static CapitalsState *start(const CapitalsSetup *setup, Random *random)
{
    CapitalsState *state = g_new0(CapitalsState, 1);
    Dice dice = dice_imagined(random);
    capitals_start(setup, state, &dice, NULL);
    return state;
}

TEST(the_dice_place_a_lake_and_two_ranges_and_pick_who_starts)
{
    g_autoptr(Scenario) scenario = scenario_builtin("capitals", NULL, NULL);
    const CapitalsSetup *setup = scenario->setup;
    Random random = random_from_text("terrain");
    int starts[SIDE_SLOTS] = {0};
    for (int game = 0; game < 300; game++) {
        g_autofree CapitalsState *state = start(setup, &random);
        expect_patches(&setup->grid, &state->map, GROUND_LAKE, 10, 10);
        expect_patches(&setup->grid, &state->map, GROUND_MOUNTAIN, 7, 14);
        expect_ways(setup, state);
        starts[state->position.mover]++;
    }
    assert_in_range(starts[SIDE_ONE], 120, 180);
}

TEST(terrain_never_closes_a_narrow_map)
{
    g_autoptr(Table) table =
        table_new("game = capitals\n[map]\n1.............\n..............\n.............2\n"
                  "[random]\nlake = 6\nranges = 2\npeaks = 3\n[forces]\n1 A 0103 1\n2 A 1401 1\n",
                  NULL);
    const CapitalsSetup *setup = table->game->scenario->setup;
    Random random = random_from_text("narrow");
    for (int game = 0; game < 200; game++) {
        g_autofree CapitalsState *state = start(setup, &random);
        expect_patches(&setup->grid, &state->map, GROUND_MOUNTAIN, 3, 6);
        expect_ways(setup, state);
    }
}

TEST(side_two_is_side_one_turned_half_a_circle)
{
    g_autoptr(Scenario) scenario = scenario_builtin("capitals", NULL, NULL);
    const CapitalsSetup *setup = scenario->setup;
    assert_int_equal(grid_size(&setup->grid), 19 * 12);
    assert_string_equal(grid_name(&setup->grid, setup->capitals[SIDE_ONE]).text, "0202");
    assert_string_equal(grid_name(&setup->grid, setup->capitals[SIDE_TWO]).text, "1811");
    int counts[CAPITALS_MAX_STRENGTH + 1] = {0};
    for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
        Division one = setup->start.armies[SIDE_ONE][index];
        Division two = setup->start.armies[SIDE_TWO][index];
        assert_int_equal(one.cell + two.cell, 19 * 12 - 1);
        assert_int_equal(one.strength, two.strength);
        counts[one.strength]++;
    }
    assert_memory_equal(counts + 3, ((int[]){4, 3, 3}), 3 * sizeof(int));
}

TEST(an_impossible_scenario_is_refused_by_line)
{
    static const char *const cases[][3] = {
        {"1..2\n...", "1 A 0201 1", "scenario:4: this row has 3 cells, but the first has 4"},
        {"1.x2", "1 A 0201 1", "scenario:3: \"x\" at 0301 is no terrain"},
        {"1...", "1 A 0201 1", "scenario:2: side 2 has no capital"},
        {"1.12", "1 A 0201 1", "scenario:3: side 1 already has its capital, at 0101"},
        {"1.~.2", "1 A 0201 1", "scenario:2: no way over clear ground joins the capitals"},
        {"1..2~.", "1 A 0601 1", "scenario:5: A is walled in"},
        {"1..2~", "1 A 0501 1", "scenario:5: 0501 is lake"},
        {"1..2", "1 A 0401 1", "scenario:5: 0401 is a capital"},
        {"1..2", "1 A 0201 1\n2 B 0201 1", "scenario:6: 0201 already holds side 1's A"},
        {"1..2", "1 A 0201 1\n1 a 0301 1", "scenario:6: side 1 already has a division A"},
        {"1..2", "1 K 0201 1", "scenario:5: a side has at most ten divisions"},
        {"1..2", "1 A 0201 10", "scenario:5: the strength must be a number from 1 to 9"},
        {"1..2", "1 A 0202 1", "scenario:5: 0202 is not on the map"},
        {"1..2", "", "scenario:4: there are no divisions"},
        {"1..2", "1 A 0201 1\n[random]\nlake = 3", "scenario:6: the map has no room"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *text = g_strdup_printf("game = capitals\n[map]\n%s\n[forces]\n%s\n",
                                                cases[index][0], cases[index][1]);
        g_autofree char *mistakes = table_scenario_mistakes(text);
        assert_contains(mistakes, cases[index][2]);
    }
}

static char *wide_scenario(int columns)
{
    g_autofree char *ground = g_strnfill((gsize)columns - 2, '.');
    return g_strdup_printf("game = capitals\n[map]\n1%s2\n[forces]\n1 A 0201 1\n", ground);
}

TEST(a_map_is_at_most_99_wide)
{
    g_autofree char *widest = wide_scenario(99);
    g_autofree char *too_wide = wide_scenario(100);
    g_autofree char *accepted = table_scenario_mistakes(widest);
    g_autofree char *refused = table_scenario_mistakes(too_wide);
    assert_string_equal(accepted, "");
    assert_contains(refused, "the limit is 99 by 99");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dice_place_a_lake_and_two_ranges_and_pick_who_starts),
        cmocka_unit_test(terrain_never_closes_a_narrow_map),
        cmocka_unit_test(side_two_is_side_one_turned_half_a_circle),
        cmocka_unit_test(an_impossible_scenario_is_refused_by_line),
        cmocka_unit_test(a_map_is_at_most_99_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
