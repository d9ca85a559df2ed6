/* Writes and signs statements, and computes the hashes that bind them to each other. */
#include "peer/statement.h"

#include "peer/signature.h"

#include <string.h>

const char *const statement_kind_names[] = {"invitation", "note", "seal", "reveal", NULL};
const char *const statement_value_names[] = {"salt",    "digest", "answers", "key",
                                             "promise", "public", NULL};

Statement *statement_new(StatementKind kind, const Hash *game, Side side, int step,
                         const Hash *previous)
{
    Statement *statement = g_rc_box_new(Statement);
    *statement = (Statement){.kind = kind,
                             .game = *game,
                             .side = side,
                             .step = step,
                             .previous = *previous,
                             .messages = g_ptr_array_new_with_free_func(g_free)};
    return statement;
}

Statement *statement_ref(Statement *statement)
{
    return g_rc_box_acquire(statement);
}

static void statement_clear(gpointer memory)
{
    Statement *statement = memory;
    FOR_EACH_SIDE (side)
        g_free(statement->players[side]);
    g_free(statement->name);
    g_free(statement->ruleset);
    g_ptr_array_unref(statement->messages);
    g_free(statement->orders);
    g_free(statement->text);
}

void statement_unref(Statement *statement)
{
    if (statement)
        g_rc_box_release_full(statement, statement_clear);
}

void statement_set(Statement *statement, Value value, Hash hash)
{
    statement->has[value] = true;
    statement->values[value] = hash;
}

bool statement_has_move(const Statement *statement)
{
    return statement->orders || statement->ending != ENDING_NONE;
}

static void write_hash(GString *out, const char *key, const Hash *hash)
{
    g_string_append_printf(out, "%s %s\n", key, hash_format(hash).text);
}

/* Everything signed or hashed starts so, and is therefore good for one use in one place. */
static GString *start_text(const char *purpose, const Statement *statement, int step)
{
    GString *out = g_string_sized_new(512);
    g_string_append_printf(out, "hexpost %s\n", purpose);
    write_hash(out, "game", &statement->game);
    g_string_append_printf(out, "side %d\nstep %d\n", statement->side, step);
    write_hash(out, "previous", &statement->previous);
    return out;
}

static void write_move(GString *out, const Statement *statement)
{
    for (guint i = 0; i < statement->messages->len; i++)
        g_string_append_printf(out, "say %s\n", (const char *)statement->messages->pdata[i]);
    if (statement->offers_draw)
        g_string_append(out, "offer draw\n");
    for (const char *line = statement->orders; line && *line;) {
        size_t length = strcspn(line, "\n");
        g_string_append_printf(out, "order %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    if (statement->ending != ENDING_NONE)
        g_string_append_printf(out, "ending %s\n", ending_names[statement->ending]);
}

GString *statement_body(const Statement *statement)
{
    GString *out = start_text(statement_kind_names[statement->kind], statement, statement->step);
    if (statement->kind == STATEMENT_INVITATION)
        g_string_append_printf(out, "name %s\nrules %s\nversion %d\nplayer %s\nplayer %s\n",
                               statement->name, statement->ruleset, statement->rules_version,
                               statement->players[SIDE_ONE], statement->players[SIDE_TWO]);
    if (statement->kind == STATEMENT_NOTE)
        g_string_append_printf(out, "number %d\n", statement->number);
    write_move(out, statement);
    for (Value value = 0; value < VALUE_COUNT; value++)
        if (statement->has[value])
            write_hash(out, statement_value_names[value], &statement->values[value]);
    return out;
}

void statement_sign(Statement *statement, const Hash *secret)
{
    GString *text = statement_body(statement);
    statement->hash = hash_text(text->str);
    signature_append(text, secret);
    statement->text = g_string_free(text, false);
}

Hash statement_promise(const Statement *promiser, int step, const Hash *key)
{
    g_autoptr(GString) text = start_text("promise", promiser, step);
    write_hash(text, "key", key);
    return hash_text(text->str);
}

Hash statement_digest(const Statement *reveal)
{
    g_autoptr(GString) text = start_text("digest", reveal, reveal->step);
    write_move(text, reveal);
    write_hash(text, "salt", &reveal->values[VALUE_SALT]);
    return hash_text(text->str);
}

Statements *statements_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)statement_unref);
}

Statement *statements_find(const Statements *statements, StatementKind kind, Side side, int step)
{
    for (guint i = 0; i < statements->len; i++) {
        Statement *statement = statements->pdata[i];
        if (statement->kind == kind && statement->side == side && statement->step == step)
            return statement;
    }
    return NULL;
}

void statements_write(const Statements *statements, GString *out)
{
    for (guint i = 0; i < statements->len; i++)
        g_string_append(out, ((const Statement *)statements->pdata[i])->text);
}
