/* Times one bacd battle, and the same with every delay and the window a hundred times longer. */
#include "engine/game.h"
#include "rules/bacd/bacd.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { STRETCH = 100, WINDOW = 10000, RANKS = 12, ROUNDS = 31, BATTLES_A_ROUND = 20 };
static const double target = 1.2;

typedef struct {
    Scenario *scenario;
    State start, end;
    Orders orders[SIDE_SLOTS];
    int events;
    double seconds; /* of the quickest round */
} Trial;

/* Three files of side 1 close on two of side 2, so that there is marching, blocking and dying. */
static char *write_scenario(int scale)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "game = bacd\n[options]\nvariation = 0\nwindow = %d\nlimit = %d\n"
                    "[rules]\npromotion 85\n[units]\n"
                    "archer A hp 3000 damage 75 range 2 cost 1 shot %d move %d\n"
                    "magician M hp 3000 damage 300 range 2 cost 1 shot %d move %d\n"
                    "[terrain]\nclear . 100\n[map]\n",
                    WINDOW * scale, WINDOW * scale, 100 * scale, 500 * scale, 1000 * scale,
                    700 * scale);
    for (int row = 1; row <= RANKS; row++)
        g_string_append(text, "..........\n");
    g_string_append(text, "[forces]\n");
    for (int row = 1; row <= RANKS; row++)
        g_string_append_printf(text, "1 archer 01%02d 02%02d 03%02d\n2 magician 09%02d 10%02d\n",
                               row, row, row, row, row);
    return g_string_free(text, FALSE);
}

/* Each archer marches along its row, through the cells where magicians stood. */
static void write_orders(Trial *trial)
{
    FOR_EACH_PIECE (unit, &trial->start)
        if (unit->side == SIDE_ONE)
            bacd_add_order(&trial->orders[SIDE_ONE], VERB_MOVE, unit->id)->itinerary =
                (Itinerary){2, {unit->cell + 5, unit->cell + 7}};
}

static void fight(Trial *trial, Events *events)
{
    const Orders *const orders[SIDE_SLOTS] = {NULL, &trial->orders[SIDE_ONE],
                                              &trial->orders[SIDE_TWO]};
    bacd_copy(&trial->end, &trial->start);
    bacd_resolve(trial->scenario->setup, &trial->end, orders, NULL, events);
}

static int count_actions(const Events *events)
{
    json_int_t count = 0;
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        count += event->path ? event->path->len - 1 : 0;
        count += json_integer_value(json_object_get(event->extra, "shots"));
    }
    return (int)count;
}

static bool prepare(Trial *trial, int scale)
{
    g_autofree char *text = write_scenario(scale);
    g_autoptr(GError) error = NULL;
    trial->scenario = scenario_read(NULL, 0, text, "the benchmark", NULL, &error);
    if (!trial->scenario) {
        fprintf(stderr, "%s\n", error->message);
        return false;
    }
    Dice dice = dice_scripted(NULL, 0);
    bacd_start(trial->scenario->setup, &trial->start, &dice, NULL);
    write_orders(trial);
    g_autoptr(Events) events = events_new();
    fight(trial, events);
    trial->events = count_actions(events);
    trial->seconds = G_MAXDOUBLE;
    if (trial->end.camps[SIDE_TWO].tally.units == 0)
        return true;
    fprintf(stderr, "the battle did not end within its window\n");
    return false;
}

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void time_round(Trial *trial)
{
    double start = processor_seconds();
    for (int i = 0; i < BATTLES_A_ROUND; i++)
        fight(trial, NULL);
    double seconds = (processor_seconds() - start) / BATTLES_A_ROUND;
    trial->seconds = MIN(trial->seconds, seconds);
}

static void print_trial(const char *name, const Trial *trial)
{
    printf("  %-12s ends at tic %7d after %d moves and shots: %.0f us\n", name, trial->end.tic,
           trial->events, trial->seconds * 1e6);
}

int main(void)
{
    static Trial plain;
    static Trial stretched;
    if (!prepare(&plain, 1) || !prepare(&stretched, STRETCH))
        return EXIT_FAILURE;
    for (int round = 0; round < ROUNDS; round++) {
        time_round(&plain);
        time_round(&stretched);
    }
    double ratio = stretched.seconds / plain.seconds;
    printf("bacd battle of %d units, processor time, best of %d rounds\n", plain.start.count,
           ROUNDS);
    print_trial("as it is", &plain);
    print_trial("delays x100", &stretched);
    printf("  ratio %.2f, target at most %.1f: %s\n", ratio, target,
           ratio <= target ? "met" : "missed");
    scenario_free(plain.scenario);
    scenario_free(stretched.scenario);
    return EXIT_SUCCESS;
}
