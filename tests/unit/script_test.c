/* Merging a correction with the orders that were refused. */
#include "support/table.h"

#include "judge/script.h"

static void expect_merge(const char *refused, const char *correction, const char *expected)
{
    g_autoptr(Table) table = table_builtin("capitals", "first=1");
    const Ruleset *ruleset = table->game->ruleset;
    g_autoptr(Sheet) written = sheet_read(ruleset, NULL, refused);
    g_autofree char *kept = script_of_sheet(written);
    g_autoptr(Sheet) earlier = sheet_read(ruleset, NULL, kept);
    g_autoptr(Sheet) later = sheet_read(ruleset, NULL, correction);
    g_autofree char *carried = NULL;
    g_autofree char *merged = script_merge(table->game, SIDE_ONE, earlier, later, &carried);
    assert_string_equal(merged ? merged : "no merge", expected);
}

TEST(a_correction_stands_where_the_mistake_stood)
{
    /* D can go south-west only once A has left. */
    expect_merge("mvoe A E\nmove D SW", "move A E", "move a e\nmove d sw\n");
    expect_merge("move A NE\nmove D SW", "move A E", "move a e\nmove d sw\n");
    expect_merge("move A E\nmvoe D SW", "move D SW\nsay sorry", "move a e\nmove d sw\nsay sorry\n");
}

TEST(an_order_that_cannot_be_played_is_not_carried_over)
{
    expect_merge("move Z E", "move A E", "no merge");
    expect_merge("move Z E\nmove B E", "move A E", "move b e\nmove a e\n");
}

TEST(a_unit_with_new_orders_loses_its_old_ones)
{
    expect_merge("move A E\nmove Z E", "pass A", "no merge");
    expect_merge("move A E\nmove B E\nmove Z E", "move A E\npass B", "no merge");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_stands_where_the_mistake_stood),
        cmocka_unit_test(an_order_that_cannot_be_played_is_not_carried_over),
        cmocka_unit_test(a_unit_with_new_orders_loses_its_old_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
