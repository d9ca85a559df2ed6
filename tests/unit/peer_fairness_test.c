/* What an honest copy does when the other breaks the rules, and what it gives away. */
#include "peer/armor.h"
#include "support/peers.h"

#define OPEN_GAME "capitals"
#define SEALED_GAME "bacd"

static Statement *own(const Peer *peer, StatementKind kind)
{
    return party_find(peer->party, kind, peer->party->side);
}

/* After a change to one of the peer's own statements. */
static void sign_again(const Peer *peer, Statement *statement)
{
    g_free(statement->text);
    statement_sign(statement, &peer->party->secret);
}

static Statement *signed_move(Peer *peer)
{
    peer_draft(peer, "orders");
    party_finalise(peer->party);
    return own(peer, STATEMENT_REVEAL);
}

static void assert_refused(Peer *from, Peer *to, const char *cause)
{
    int step = to->game->step;
    assert_false(peer_send(from, to));
    assert_contains(to->refusal, cause);
    assert_int_equal(to->game->step, step);
}

static bool gives_key(Peer *peer, int step)
{
    Hash key = dice_step_key(peer->party->seed, step);
    g_autofree char *packet = peer_export(peer);
    g_autofree char *text = armor_unwrap(packet, NULL);
    return strstr(text, hash_format(&key).text) != NULL;
}

TEST(the_starter_gives_key_0_only_after_the_joiner)
{
    g_autoptr(Peers) peers = peers_invite(OPEN_GAME, SIDE_ONE, "one", "two");
    Peer *starter = &peers->sides[SIDE_ONE], *joiner = &peers->sides[SIDE_TWO];
    assert_false(gives_key(starter, 0));
    assert_true(gives_key(joiner, 0));
    assert_int_equal(joiner->steps->len, 0);
    assert_true(peer_send(joiner, starter));
    assert_true(gives_key(starter, 0));
}

TEST(no_key_is_sent_ahead_of_a_final_move)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    party_say(mover->party, "only a word");
    assert_true(peer_send(mover, other));
    assert_false(gives_key(mover, 1) || gives_key(other, 1));
    peer_draft(mover, "orders");
    assert_true(gives_key(mover, 1) && peer_send(mover, other));
    assert_true(gives_key(other, 1));
    assert_false(gives_key(mover, 2) || gives_key(other, 2));
}

TEST(sealed_orders_and_their_key_wait_for_the_other_seal)
{
    g_autoptr(Peers) peers = peers_new(SEALED_GAME);
    Peer *one = &peers->sides[SIDE_ONE], *two = &peers->sides[SIDE_TWO];
    peer_draft(one, "orders");
    one->party->draft.messages = g_strdup("my plan\n");
    g_autofree char *packet = peer_export(one);
    assert_lacks(packet, "| order ");
    assert_lacks(packet, "my plan");
    assert_true(peer_import(two, packet));
    assert_false(gives_key(one, 1) || gives_key(two, 1));
    peer_draft(two, "orders");
    assert_true(gives_key(two, 1) && peer_send(two, one) && peer_send(one, two));
    assert_contains(two->steps->pdata[1], "say 1 my plan");
}

TEST(the_dice_key_is_the_hash_of_both_keys)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Hash keys[] = {dice_step_key("one", 0), dice_step_key("two", 0)};
    Hash expected = hash_bytes(keys, sizeof keys);
    g_autoptr(Step) step = step_read(peers->sides[SIDE_TWO].steps->pdata[0], "step", NULL);
    assert_true(hash_equal(&step->key, &expected));
}

TEST(a_key_that_breaks_its_promise_is_refused)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    signed_move(mover);
    assert_true(peer_send(mover, other));
    Statement *answer = other->party->pact.promisers[other->party->side];
    answer->values[VALUE_KEY] = hash_text("a luckier key");
    sign_again(other, answer);
    assert_refused(other, mover, "not the one that was promised");
}

TEST(illegal_open_orders_are_refused_and_get_no_key)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    mover->party->draft.orders = g_strdup("move A E E E E E E E E E\n");
    assert_refused(mover, other, "cannot be played");
    assert_false(gives_key(other, 1));
}

TEST(only_an_awaited_side_makes_a_step)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    other->party->draft.orders = g_strdup("pass\n");
    assert_refused(other, mover, "it is not");
}

TEST(a_move_signed_for_another_history_is_refused)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers);
    Statement *move = signed_move(mover);
    move->previous = hash_text("another step 0");
    sign_again(mover, move);
    assert_refused(mover, peers_other(peers, mover), "another history");
}

TEST(nobody_can_sign_for_the_other_side)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    party_end(other->party, ENDING_RESIGN);
    g_autoptr(Packet) packet = party_packet(other->party);
    Statement *note = own(other, STATEMENT_NOTE);
    note->side = mover->party->side;
    sign_again(other, note);
    packet->number = 1;
    g_autofree char *text = packet_write(packet, &other->party->secret);
    assert_false(peer_import(mover, text));
    assert_contains(mover->refusal, "signature does not hold");
}

TEST(a_draw_that_was_not_offered_cannot_be_accepted)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers);
    Statement *move = signed_move(mover);
    g_clear_pointer(&move->orders, g_free);
    move->ending = ENDING_ACCEPT_DRAW;
    sign_again(mover, move);
    assert_refused(mover, peers_other(peers, mover), "not on offer");
}

TEST(a_resignation_cannot_be_taken_back)
{
    g_autoptr(Peers) peers = peers_new(OPEN_GAME);
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    party_end(other->party, ENDING_RESIGN);
    assert_true(peer_send(other, mover));
    g_ptr_array_set_size(other->party->held, 0);
    signed_move(mover);
    assert_true(peer_send(mover, other));
    signed_move(other);
    assert_refused(other, mover, "has resigned");
}

TEST(revealing_illegal_sealed_orders_forfeits)
{
    g_autoptr(Peers) peers = peers_new(SEALED_GAME);
    Peer *one = &peers->sides[SIDE_ONE], *two = &peers->sides[SIDE_TWO];
    peer_draft(one, "orders");
    two->party->draft.orders = g_strdup("win at once\n");
    assert_true(peer_send(one, two) && peer_send(two, one) && peer_send(one, two));
    assert_int_equal(one->game->ending, ENDING_FORFEIT);
    assert_int_equal(game_status(one->game).winner, SIDE_ONE);
    peers_assert_agreed(peers);
}

/* Side 1 has seen side 2's orders, and has signed its reveal but not sent it. */
static Statement *last_to_reveal(Peers *peers)
{
    Peer *one = &peers->sides[SIDE_ONE], *two = &peers->sides[SIDE_TWO];
    party_say(two->party, NULL);
    peer_draft(one, "orders");
    peer_draft(two, "orders");
    assert_true(peer_send(one, two) && peer_send(two, one));
    return one->party->pact.promisers[SIDE_ONE];
}

TEST(sealed_orders_cannot_be_changed_once_the_others_are_seen)
{
    g_autoptr(Peers) peers = peers_new(SEALED_GAME);
    Statement *reveal = last_to_reveal(peers);
    g_free(reveal->orders);
    reveal->orders = g_strdup("second thoughts\n");
    sign_again(&peers->sides[SIDE_ONE], reveal);
    assert_refused(&peers->sides[SIDE_ONE], &peers->sides[SIDE_TWO], "two different");
    assert_true(peers->sides[SIDE_TWO].has_evidence);
}

TEST(sealed_orders_cannot_give_way_to_a_draw_once_the_others_are_seen)
{
    g_autoptr(Peers) peers = peers_new(SEALED_GAME);
    Statement *reveal = last_to_reveal(peers);
    g_clear_pointer(&reveal->orders, g_free);
    reveal->has[VALUE_SALT] = reveal->has[VALUE_ANSWERS] = false;
    reveal->ending = ENDING_ACCEPT_DRAW;
    sign_again(&peers->sides[SIDE_ONE], reveal);
    assert_refused(&peers->sides[SIDE_ONE], &peers->sides[SIDE_TWO], "two different");
}

TEST(one_player_cannot_change_even_the_last_step)
{
    static const char *const changes[][2] = {{"\nsay 1 hello", "\nsay 1 other"},
                                             {"hello", "other"},
                                             {"orders 1 player", "orders 1 bot"}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Peers) peers = peers_new("baghchal");
        Peer *one = &peers->sides[SIDE_ONE], *two = &peers->sides[SIDE_TWO];
        party_say(one->party, "hello");
        signed_move(one);
        assert_true(peer_send(one, two));
        GString *text = g_string_new(two->steps->pdata[1]);
        assert_true(g_string_replace(text, changes[i][0], changes[i][1], 0) > 0);
        g_free(two->steps->pdata[1]);
        two->steps->pdata[1] = g_string_free(text, FALSE);
        g_autofree char *cause = peer_verify(two);
        assert_contains(cause, "sign");
    }
}

TEST(a_packet_with_any_byte_changed_or_its_end_cut_off_is_refused)
{
    g_autoptr(Peers) peers = peers_new("baghchal");
    Peer *mover = peers_mover(peers), *other = peers_other(peers, mover);
    signed_move(mover);
    g_autofree char *packet = peer_export(mover);
    for (size_t i = strlen(ARMOR_FIRST_LINE) + 1; i < strlen(packet) - 1; i++) {
        g_autofree char *changed = g_strdup(packet);
        changed[i] ^= 1;
        assert_false(peer_import(other, changed));
        changed[i] = '\0';
        assert_false(peer_import(other, changed));
        assert_contains(other->refusal, "cut short");
    }
    assert_true(peer_import(other, packet));
}

TEST(any_text_survives_wrapping_quoting_and_trimming)
{
    g_autofree char *spaces = g_strnfill(200, ' ');
    g_autofree char *text = g_strconcat("50% \\ | caf\u00e9 \n" ARMOR_LAST_LINE "\n\na", spaces,
                                        "\U0001F40E\\\n", NULL);
    g_autofree char *wrapped = armor_wrap(text);
    g_autoptr(GString) quoted = g_string_new(wrapped);
    g_string_replace(quoted, "\n", "  \n\n> ", 0);
    g_autofree char *again = armor_unwrap(quoted->str, NULL);
    assert_string_equal(again, text);
    g_auto(GStrv) lines = g_strsplit(wrapped, "\n", -1);
    for (int i = 0; lines[i]; i++)
        assert_true(strlen(lines[i]) < 80 && g_str_is_ascii(lines[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_starter_gives_key_0_only_after_the_joiner),
        cmocka_unit_test(no_key_is_sent_ahead_of_a_final_move),
        cmocka_unit_test(sealed_orders_and_their_key_wait_for_the_other_seal),
        cmocka_unit_test(the_dice_key_is_the_hash_of_both_keys),
        cmocka_unit_test(a_key_that_breaks_its_promise_is_refused),
        cmocka_unit_test(illegal_open_orders_are_refused_and_get_no_key),
        cmocka_unit_test(only_an_awaited_side_makes_a_step),
        cmocka_unit_test(a_move_signed_for_another_history_is_refused),
        cmocka_unit_test(nobody_can_sign_for_the_other_side),
        cmocka_unit_test(a_draw_that_was_not_offered_cannot_be_accepted),
        cmocka_unit_test(a_resignation_cannot_be_taken_back),
        cmocka_unit_test(revealing_illegal_sealed_orders_forfeits),
        cmocka_unit_test(sealed_orders_cannot_be_changed_once_the_others_are_seen),
        cmocka_unit_test(sealed_orders_cannot_give_way_to_a_draw_once_the_others_are_seen),
        cmocka_unit_test(one_player_cannot_change_even_the_last_step),
        cmocka_unit_test(a_packet_with_any_byte_changed_or_its_end_cut_off_is_refused),
        cmocka_unit_test(any_text_survives_wrapping_quoting_and_trimming),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
