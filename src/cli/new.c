/* hexpost new */
#include "base/clock.h"
#include "cli/game_io.h"
#include "cli/scenario_choice.h"
#include "judge/create.h"

typedef struct {
    char *game, *scenario, *seed, *deadline, *grace, *on_miss;
    GStrv players, settings;
    gboolean commit, mail;
} Options;

static void options_clear(Options *options)
{
    g_free(options->game);
    g_free(options->scenario);
    g_free(options->seed);
    g_free(options->deadline);
    g_free(options->grace);
    g_free(options->on_miss);
    g_strfreev(options->players);
    g_strfreev(options->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_span(const char *flag, const char *text, gint64 *seconds, GError **error)
{
    return !text || clock_parse_span(text, seconds) ||
           fault(error, FAULT_USAGE, "%s takes a time such as 3d, 36h or 90m, not \"%s\"", flag,
                 text);
}

static bool read_terms(const Options *options, Terms *terms, GError **error)
{
    if (!options->players || g_strv_length(options->players) != 2)
        return fault(error, FAULT_USAGE,
                     "a game has two players, as in --player alpha --player bravo");
    terms->commit = options->commit;
    terms->mail = options->mail;
    return terms_seat(terms, SIDE_ONE, options->players[0], error) &&
           terms_seat(terms, SIDE_TWO, options->players[1], error) &&
           read_span("--deadline", options->deadline, &terms->deadline, error) &&
           read_span("--grace", options->grace, &terms->grace, error) &&
           (!options->on_miss || terms_parse_miss(options->on_miss, &terms->on_miss, error));
}

static void warn_of_terms(Host *host, const Options *options, const Terms *terms)
{
    if (terms->mail && options->seed)
        host_warn(host, "a seed chosen by hand can be guessed, and with it every roll; leave out "
                        "--seed for a real game");
    FOR_EACH_SIDE (side)
        if (terms->mail && !terms->seats[side].is_bot && !terms->seats[side].address)
            host_warn(host, "%s has no address and will get no mail", terms->seats[side].name);
    if (!terms->deadline && (options->grace || options->on_miss))
        host_warn(host, "--grace and --on-miss do nothing without --deadline");
}

static bool create(const char *path, const Options *options, GError **error)
{
    g_auto(Terms) terms = terms_default();
    g_autoptr(Scenario) scenario =
        cli_choose_scenario(options->game, options->scenario, options->settings, error);
    if (!scenario || !read_terms(options, &terms, error))
        return false;
    g_autoptr(Host) host = host_open_for_game(path, error);
    const Opening opening = {.terms = &terms, .seed = options->seed};
    g_autoptr(Match) match =
        host ? match_create(host, path, g_steal_pointer(&scenario), &opening, error) : NULL;
    if (!match)
        return false;
    warn_of_terms(host, options, &terms);
    cli_conclude(match);
    return true;
}

static int run(const Command *command, int argc, char **argv)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"game", 0, 0, G_OPTION_ARG_FILENAME, &options.game, "the game, and one of its scenarios",
         "GAME[/SCENARIO]"},
        {"player", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.players,
         "twice, side 1 first: NAME, 'NAME <ADDRESS>', or bot:random, bot:easy or bot:hard", "WHO"},
        {"scenario", 0, 0, G_OPTION_ARG_FILENAME, &options.scenario, "a scenario of your own",
         "FILE"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.settings,
         "set one of the game's options; may be repeated", "KEY=VALUE"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &options.seed,
         "fix the dice, for tests; by default they are secret and random", "TEXT"},
        {"commit", 0, 0, G_OPTION_ARG_NONE, &options.commit, "commit every step to git", NULL},
        {"mail", 0, 0, G_OPTION_ARG_NONE, &options.mail, "mail every report to the players", NULL},
        {"deadline", 0, 0, G_OPTION_ARG_FILENAME, &options.deadline,
         "the time for each move, such as 3d; by default there is no limit", "TIME"},
        {"grace", 0, 0, G_OPTION_ARG_FILENAME, &options.grace,
         "the time allowed after a late notice (default 1d)", "TIME"},
        {"on-miss", 0, 0, G_OPTION_ARG_FILENAME, &options.on_miss,
         "what a missed move does: pass (the default), bot or forfeit", "POLICY"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = cli_parse(command, entries, argc, argv, &error);
    return operands && create(operands[0], &options, &error) ? EX_OK : cli_fail(error);
}

const Command new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "start a game in a new folder",
    .details = "`hexpost games` lists the games, scenarios and options. Example:\n"
               "  hexpost new duel --game GAME --commit --mail --deadline 3d \\\n"
               "      --player 'alpha <alpha@example.org>' --player 'bravo <bravo@example.org>'\n",
    .run = run,
};
