/* Reads a combat results table and finds an attack's column in it. */
#include "rules/counters/results.h"

#include "base/text.h"

#include <string.h>

enum { HEAD_MAX = 99 };

static const char *const codes[] = {"DE", "EX", "DR", "NR", "AR", "AE", NULL};

static const char *const meanings[] = {
    "defender eliminated", "exchange",          "defender retreats",
    "no result",           "attackers retreat", "attackers eliminated",
};

static const char standard[] = "difference 0 1 2 3 4 5\n"
                               "1 DR DR DR DE DE DE\n"
                               "2 NR DR DR DR DE DE\n"
                               "3 NR NR DR DR DR DE\n"
                               "4 AR NR NR DR DR DR\n"
                               "5 AR AR NR NR DR DR\n"
                               "6 AE AR AR NR DR DR\n";

const char *counters_outcome_code(Outcome outcome)
{
    return codes[outcome];
}

const char *counters_outcome_meaning(Outcome outcome)
{
    return meanings[outcome];
}

static bool reaches(const Results *results, int attack, int defence, const Column *head)
{
    if (results->by_odds)
        return attack * head->defence >= defence * head->attack;
    return attack - defence >= head->attack;
}

int counters_find_column(const Results *results, int attack, int defence, int shift)
{
    /* A difference is shifted before it is held to the table; odds, after. */
    if (!results->by_odds)
        attack -= shift;
    int column = results->columns - 1;
    while (column > 0 && !reaches(results, attack, defence, &results->heads[column]))
        column--;
    return results->by_odds ? MAX(0, column - shift) : column;
}

int counters_count_faces(const Results *results, int column, Outcome outcome)
{
    int count = 0;
    for (int face = 0; face < results->faces; face++)
        count += results->cells[face][column] == outcome;
    return count;
}

static bool read_head(Column *head, bool by_odds, const char *word)
{
    if (!by_odds) {
        bool good = text_number(word + (*word == '+'), -HEAD_MAX, HEAD_MAX, &head->attack);
        g_snprintf(head->label, sizeof head->label, "%d", head->attack);
        return good;
    }
    g_auto(GStrv) terms = g_strsplit_set(word, ":-/", -1);
    bool good = g_strv_length(terms) == 2 && text_number(terms[0], 1, HEAD_MAX, &head->attack) &&
                text_number(terms[1], 1, HEAD_MAX, &head->defence);
    g_snprintf(head->label, sizeof head->label, "%d:%d", head->attack, head->defence);
    return good;
}

static bool read_heads(Results *results, const Line *line, Mistakes *mistakes)
{
    results->by_odds = line_is(line, "odds");
    if ((!results->by_odds && !line_is(line, "difference")) || line->count < 2)
        return mistakes_add(mistakes, line->number,
                            "a table starts with its kind and its columns, such as "
                            "\"difference 0 1 2 3\" or \"odds 1:2 1:1 2:1\"");
    if (line->count - 1 > RESULTS_MAX_COLUMNS)
        return mistakes_add(mistakes, line->number, "a table has at most %d columns",
                            RESULTS_MAX_COLUMNS);
    results->columns = line->count - 1;
    for (int column = 0; column < results->columns; column++) {
        Column *head = &results->heads[column];
        if (!read_head(head, results->by_odds, line_word(line, column + 1)))
            return mistakes_add(mistakes, line->number, "the head of column %d should be %s",
                                column + 1,
                                results->by_odds ? "odds such as 3:2" : "a number from -99 to 99");
        const Column *left = &results->heads[MAX(0, column - 1)];
        if (column > 0 && reaches(results, left->attack, left->defence, head))
            return mistakes_add(mistakes, line->number,
                                "columns rise from left to right, but %s comes after %s",
                                head->label, left->label);
    }
    return true;
}

static bool read_row(Results *results, int face, const Line *line, Mistakes *mistakes)
{
    int number = 0;
    if (!text_number(line_word(line, 0), face + 1, face + 1, &number))
        return mistakes_add(mistakes, line->number,
                            "this row should start with its roll of the die, %d", face + 1);
    if (line->count - 1 != results->columns)
        return mistakes_add(mistakes, line->number, "this row has %d results for %d columns",
                            line->count - 1, results->columns);
    for (int column = 0; column < results->columns; column++) {
        int outcome = OUTCOME_NR;
        if (!line_word_is(line, column + 1, "-") &&
            !line_choice(line, column + 1, "a result", codes, &outcome, mistakes))
            return false;
        results->cells[face][column] = (Outcome)outcome;
    }
    return true;
}

static void read_table(Results *results, Section section, Mistakes *mistakes)
{
    if (section.count > 0 && !read_heads(results, &section.lines[0], mistakes))
        return;
    if (section.count < 3 || section.count - 1 > RESULTS_MAX_FACES) {
        mistakes_add(mistakes, section.heading,
                     "a table is a line of columns, then a row for each of the die's 2 to %d faces",
                     RESULTS_MAX_FACES);
        return;
    }
    results->faces = section.count - 1;
    for (int face = 0; face < results->faces; face++)
        read_row(results, face, &section.lines[face + 1], mistakes);
}

void counters_read_results(Results *results, Section section, Mistakes *mistakes)
{
    g_autoptr(Document) document = section.heading ? NULL : document_parse(standard, mistakes);
    read_table(results, document ? document_section(document, "") : section, mistakes);
}
