#include "support/hexwar.h"

Table *hexwar_table(const char *armies, const char *settings)
{
    g_autofree char *lines = g_strdelimit(g_strdup(armies), "|", '\n');
    g_autofree char *text =
        g_strconcat("game = hexwar\n[map]\nhomes 8.4 0.4\n"
                    "cities 8.4 0.4 8.0 0.8 4.0 4.8 5.5 3.3 6.3 2.5 5.2 3.6\n[armies]\n",
                    lines, "\n", NULL);
    return table_new(text, settings);
}

void hexwar_pass_turns(Table *table, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        table_play(table, "pass", NULL, NO_ROLLS);
        table_play(table, NULL, "pass", NO_ROLLS);
    }
}

int hexwar_robots(const Table *table, Side side, const char *id, const char *key)
{
    const ViewUnit *unit = table_unit(table, side, id);
    assert_non_null(unit);
    if (strcmp(key, "strength") == 0)
        return unit->strength;
    assert_true(json_is_integer(json_object_get(unit->extra, key)));
    return (int)json_integer_value(json_object_get(unit->extra, key));
}

int hexwar_due(const Table *table, Side side, int upkeeps)
{
    json_t *queue = json_object_get(table->view->players[side].extra, "queue");
    assert_int_equal(json_array_size(queue), 21);
    return (int)json_integer_value(json_array_get(queue, (size_t)upkeeps));
}

const ViewCell *hexwar_cell(const Table *table, const char *name)
{
    Cell cell = grid_parse(&table->view->grid, name);
    assert_int_not_equal(cell, CELL_NONE);
    return &table->view->cells[cell];
}
