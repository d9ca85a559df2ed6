#include "support/bacd.h"

char *bacd_scenario_text(const char *forces)
{
    return g_strconcat(
        "game = bacd\n[options]\ngrid = squares\nvariation = 0\nmoney = 1000\n"
        "[rules]\nblessing 80\nhaste 80\npromotion 85\nspell-tics 5000\nmodels 1\n"
        "model-bonus 10\nresearch-tics 1000\nresearch-price 100\nbuild-reach 2\n"
        "[units]\n"
        "guard G hp 1000 move 1000 shot 700 damage 100 range 1 cost 2000 price 100\n"
        "sniper N hp 1000 move 1000 shot 1000 damage 1000 range 3 cost 4000 price 300\n"
        "knight K hp 1000 move 1000 shot 1000 damage 10 armour 200 range 1 cost 2000\n"
        "gunner U hp 1000 move 1000 shot 100 damage 10 range 2 clip 3 reload 1000 cost 2000\n"
        "priest P hp 1000 move 1000 shot 100 range 1 casts cost 2000\n"
        "dummy Y hp 100 move 1000 shot 1000 range 1 cost 2000\n"
        "[buildings]\n"
        "factory F factory hp 1000 cost 1000 price 400 makes guard sniper\n"
        "workshop W factory hp 1000 cost 1000 price 200 efficiency 50 makes guard\n"
        "laboratory L laboratory hp 1000 cost 1000 price 100 most 1\n"
        "depot D depot hp 1000 cost 1000 price 100 most 2 yield 50 every 2000\n"
        "tower T tower hp 1000 cost 1000 price 600 shot 1000 damage 50 range 3\n"
        "shrine S shrine hp 1000 cost 1000 price 10 bonus 5 boosts damage\n"
        "fire-shrine R shrine hp 1000 cost 1000 price 10 bonus 5 boosts fire\n"
        "armour-shrine A shrine hp 1000 cost 1000 price 10 bonus 5 boosts armour\n"
        "speed-shrine Q shrine hp 1000 cost 1000 price 10 bonus 5 boosts speed\n"
        "[terrain]\nclear . 100\nroad + 75\nforest ^ 150\nswamp % 200\nwater ~ closed\n"
        "[map]\n....~....\n....~....\n.........\n.........\n++^%.....\n"
        "[forces]\n",
        forces, "\n", NULL);
}

Table *bacd_table(const char *forces, const char *settings)
{
    g_autofree char *scenario = bacd_scenario_text(forces);
    return table_new(scenario, settings);
}

void bacd_pass(Table *table, int count)
{
    for (int i = 0; i < count; i++)
        table_play(table, "pass", "pass", NO_ROLLS);
}

static int number_in(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

int bacd_event_tic(const Table *table, const char *type, Side side)
{
    for (guint i = 0; i < table->events->len; i++) {
        const Event *event = table->events->pdata[i];
        if (event->side == side && g_str_equal(event->type, type))
            return number_in(event->extra, "tic");
    }
    return 0;
}

int bacd_unit_number(const Table *table, Side side, const char *id, const char *key)
{
    const ViewUnit *unit = table_unit(table, side, id);
    assert_non_null(unit);
    return number_in(unit->extra, key);
}

int bacd_tic(const Table *table)
{
    return number_in(table->view->extra, "tic");
}

int bacd_money(const Table *table, Side side)
{
    return number_in(table->view->players[side].extra, "money");
}
