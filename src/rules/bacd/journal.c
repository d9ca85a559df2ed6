/* The time line. A run of moves is told where it begins, so that what follows from it comes after.
 * A run of shots is told where it ends, so that the hit points left only ever fall down the page.
 */
#include "rules/bacd/battle.h"

/* The event is added when a run begins and worded when it ends. */
typedef struct {
    Event *event;
    int first, last; /* tics */
    int count;
    guint entry;
} Run;

typedef struct {
    Event *event;
    guint64 place;
} Entry;

typedef struct {
    Run march;
    bool arrived;
    Run volley;
    PieceId target;
    Caption target_name, target_id;
    int hit, armour, left;
} Runs;

struct Journal {
    Events *events;
    GArray *entries; /* of Entry, for the last so many events */
    guint64 places;  /* given out so far */
    Runs runs[MAX_PIECES];
};

Journal *bacd_journal_new(Events *events)
{
    Journal *journal = g_new0(Journal, 1);
    journal->events = events;
    journal->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    return journal;
}

static Runs *runs_of(const Battle *battle, const Piece *piece)
{
    return &battle->journal->runs[piece - battle->state->pieces];
}

static Event *add_event(Battle *battle, const char *type, Side side, const Piece *piece)
{
    Event *event = events_add(battle->journal->events, type, side, "%s", "");
    Entry entry = {event, battle->journal->places++};
    g_array_append_val(battle->journal->entries, entry);
    event_set_number(event, "tic", battle->state->tic);
    if (piece)
        event_set_text(event, "id", bacd_id(battle->setup, piece->id).text);
    return event;
}

static void word_event(const Battle *battle, Run run, const Piece *piece, const char *deed)
{
    GString *text = g_string_new(NULL);
    if (run.first == run.last)
        g_string_printf(text, "Tic %s: ", bacd_figure(run.first).text);
    else
        g_string_printf(text, "Tic %s-%s: ", bacd_figure(run.first).text,
                        bacd_figure(run.last).text);
    g_string_append(text, side_tag(run.event->side));
    if (piece)
        g_string_append_printf(text, "'s %s", bacd_name(battle->setup, piece).text);
    g_string_append_printf(text, " %s", deed);
    g_free(run.event->text);
    run.event->text = g_string_free(text, FALSE);
}

static void end_run(const Battle *battle, Run *run, const Piece *piece, const char *deed)
{
    word_event(battle, *run, piece, deed);
    event_set_number(run->event, "last_tic", run->last);
    *run = (Run){0};
}

static void end_march(const Battle *battle, const Piece *unit)
{
    Runs *runs = runs_of(battle, unit);
    if (!runs->march.event)
        return;
    const GPtrArray *path = runs->march.event->path;
    g_autoptr(GString) deed = g_string_new("moves ");
    for (guint i = 0; i < path->len; i++)
        g_string_append_printf(deed, "%s%s", i ? " > " : "", (const char *)path->pdata[i]);
    g_string_append(deed, runs->arrived ? " and halts." : ".");
    end_run(battle, &runs->march, unit, deed->str);
}

static void end_volley(const Battle *battle, const Piece *shooter)
{
    Runs *runs = runs_of(battle, shooter);
    Run *volley = &runs->volley;
    if (!volley->event)
        return;
    g_autoptr(GString) deed = g_string_new(NULL);
    g_string_printf(deed, "hits %s ", runs->target_name.text);
    if (volley->count > 1)
        g_string_append_printf(deed, "%s times ", bacd_figure(volley->count).text);
    g_string_append_printf(deed, "for %s", bacd_figure(runs->hit).text);
    if (runs->armour > 0)
        g_string_append_printf(deed, " (armour %s)", bacd_figure(runs->armour).text);
    g_string_append_printf(deed, ", leaving %s.", bacd_figure(runs->left).text);
    event_set_text(volley->event, "enemy", runs->target_id.text);
    event_set_number(volley->event, "shots", volley->count);
    event_set_number(volley->event, "damage", (gint64)volley->count * runs->hit);
    end_run(battle, volley, shooter, deed->str);
}

void bacd_end_runs(Battle *battle, const Piece *piece)
{
    if (!battle->journal)
        return;
    end_march(battle, piece);
    end_volley(battle, piece);
}

static int compare_places(const void *one, const void *other)
{
    return ((const Entry *)one)->place < ((const Entry *)other)->place ? -1 : 1;
}

void bacd_journal_close(Battle *battle)
{
    Journal *journal = battle->journal;
    if (!journal)
        return;
    FOR_EACH_PIECE (piece, battle->state)
        bacd_end_runs(battle, piece);
    GArray *entries = journal->entries;
    g_array_sort(entries, compare_places);
    guint first = journal->events->len - entries->len;
    for (guint i = 0; i < entries->len; i++)
        journal->events->pdata[first + i] = g_array_index(entries, Entry, i).event;
    g_array_unref(entries);
    g_clear_pointer(&battle->journal, g_free);
}

Event *bacd_tell(Battle *battle, const char *type, Side side, const Piece *piece,
                 const char *format, ...)
{
    if (!battle->journal)
        return NULL;
    if (piece)
        end_march(battle, piece);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *deed = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    int tic = battle->state->tic;
    Event *event = add_event(battle, type, side, piece);
    word_event(battle, (Run){.event = event, .first = tic, .last = tic}, piece, deed);
    return event;
}

/* Returns whether the run has just begun. */
static bool extend_run(Battle *battle, Run *run, const char *type, const Piece *piece)
{
    if (!run->event) {
        *run = (Run){.first = battle->state->tic, .entry = battle->journal->entries->len};
        run->event = add_event(battle, type, piece->side, piece);
    }
    run->last = battle->state->tic;
    return ++run->count == 1;
}

void bacd_tell_move(Battle *battle, const Piece *unit, Cell from)
{
    if (!battle->journal)
        return;
    const Grid *grid = &battle->setup->grid;
    Runs *runs = runs_of(battle, unit);
    if (extend_run(battle, &runs->march, "move", unit))
        event_extend_path(runs->march.event, grid_name(grid, from).text);
    event_extend_path(runs->march.event, grid_name(grid, unit->cell).text);
    runs->arrived = unit->itinerary.count == 1 && unit->itinerary.legs[0] == unit->cell;
}

void bacd_tell_shot(Battle *battle, const Piece *shooter, const Piece *target, int hit)
{
    if (!battle->journal)
        return;
    const Setup *setup = battle->setup;
    Runs *runs = runs_of(battle, shooter);
    if (runs->target != target->id || runs->hit != hit)
        end_volley(battle, shooter);
    if (extend_run(battle, &runs->volley, "combat", shooter)) {
        event_mark_fight(runs->volley.event, grid_name(&setup->grid, shooter->cell).text,
                         grid_name(&setup->grid, target->cell).text);
        runs->target = target->id;
        runs->target_name = bacd_name(setup, target);
        runs->target_id = bacd_id(setup, target->id);
        runs->hit = hit;
        runs->armour = bacd_armour(setup, battle->state, target);
    }
    runs->left = target->hit_points;
    Journal *journal = battle->journal;
    g_array_index(journal->entries, Entry, runs->volley.entry).place = journal->places++;
}
