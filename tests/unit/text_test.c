/* Text, documents and spans of time as people write them. */
#include "base/clock.h"
#include "base/document.h"
#include "base/text.h"
#include "support/unit.h"

#define assert_decodes(bytes, expected) check_decoded(bytes, sizeof(bytes) - 1, expected)

static void check_decoded(const char *bytes, size_t length, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_decode(bytes, length, "file", FAULT_REFUSED, &error);
    assert_string_equal(text ? text : error->message, expected);
}

static void assert_freed_equal(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    g_free(text);
}

TEST(every_line_end_becomes_a_line_feed)
{
    assert_decodes("a\r\nb\rc\r\r\nd\r\re\xE2\x80\xA8z\x1A", "a\nb\nc\nd\n\ne\nz");
}

TEST(wide_encodings_are_read_with_or_without_a_mark)
{
    assert_decodes("\xEF\xBB\xBFpass", "pass");
    assert_decodes("\xFF\xFEp\0\xE9\0", "p\u00E9");
    assert_decodes("\xFE\xFF\0p\0\xE9", "p\u00E9");
    assert_decodes("p\0q\0r\0s\0", "pqrs");
    assert_decodes("\0p\0q\0r\0s", "pqrs");
    assert_decodes("\xFF\xFE\0\0p\0\0\0", "p");
}

TEST(a_stray_windows_byte_spoils_nothing_else)
{
    assert_decodes("\x93Zo\xEB\x94 \xC3\xA9", "\u201CZo\u00EB\u201D \u00E9");
}

TEST(what_is_not_text_is_named)
{
    assert_decodes("{\\rtf1 pass}",
                   "file:1: this is a rich text (RTF) file; save it as plain text");
    assert_decodes("pass\nmove\0 and more",
                   "file:2: a zero byte: this is damaged, or is not plain text");
    assert_decodes("\xFF\xFEp\0q", "file:1: this UTF-16LE text is cut short or damaged; save it as "
                                   "UTF-8");
}

TEST(one_line_cannot_drive_a_terminal_or_start_a_header)
{
    assert_freed_equal(text_one_line(" a\r\nBcc: x\x1B[2J\xC2\x9B\xE2\x80\x8Fz "), "a Bcc: x[2Jz");
    assert_freed_equal(text_excerpt("\u00E9\u00E9\u00E9\u00E9\u00E9\u00E9", 5), "\u00E9\u00E9...");
}

TEST(wrapping_breaks_at_spaces_and_else_anywhere)
{
    g_auto(GStrv) lines = text_wrap("one two three\nabcdefghij", 7);
    assert_freed_equal(g_strjoinv("|", lines), "one two|three|abcdefg|hij");
}

TEST(a_slip_is_exactly_one_edit)
{
    const char *slips[] = {"mvoe", "mov", "moove", "mave", "ove"};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_true(text_is_slip(slips[i], "move"));
    assert_false(text_is_slip("mo", "move"));
    assert_false(text_is_slip("move", "move"));
    assert_false(text_is_slip("vome", "move"));
}

TEST(numbers_are_whole_and_in_range)
{
    int number = 0;
    assert_true(text_number("-12", -20, 20, &number));
    assert_int_equal(number, -12);
    const char *bad[] = {"", "-", "21", "1.5", "1 ", "99999999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(text_number(bad[i], -20, 20, &number));
}

TEST(a_document_is_words_in_sections)
{
    g_autoptr(Mistakes) mistakes = mistakes_new();
    g_autoptr(Document) document = document_parse(
        "# title\n[ Units ]\n\n  Odds: 1:2,\tb\u00A0=\u20133 # note\n;,\n[units]\n", mistakes);
    Section units = document_section(document, "units");
    assert_int_equal(units.count, 1);
    const Line *line = section_find(units, "odds");
    assert_int_equal(line->number, 4);
    assert_int_equal(line->count, 4);
    assert_string_equal(line_word(line, 1), "1:2");
    assert_string_equal(line_rest(line, 2), "b =-3");
    assert_freed_equal(mistakes_format(mistakes, "f"),
                       "f:6: [units] is already open at line 2; put its lines there");
}

TEST(spans_take_any_usual_spelling)
{
    gint64 seconds = 0;
    assert_true(clock_parse_span("1d12h", &seconds));
    assert_freed_equal(clock_format_span(seconds), "1 day 12 hours");
    assert_true(clock_parse_span("2 Weeks", &seconds));
    assert_int_equal(seconds, 14 * 86400);
    const char *bad[] = {"", "3", "d", "-1d", "3 months", "99999999999999999999d", "1.5d"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(clock_parse_span(bad[i], &seconds));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_end_becomes_a_line_feed),
        cmocka_unit_test(wide_encodings_are_read_with_or_without_a_mark),
        cmocka_unit_test(a_stray_windows_byte_spoils_nothing_else),
        cmocka_unit_test(what_is_not_text_is_named),
        cmocka_unit_test(one_line_cannot_drive_a_terminal_or_start_a_header),
        cmocka_unit_test(wrapping_breaks_at_spaces_and_else_anywhere),
        cmocka_unit_test(a_slip_is_exactly_one_edit),
        cmocka_unit_test(numbers_are_whole_and_in_range),
        cmocka_unit_test(a_document_is_words_in_sections),
        cmocka_unit_test(spans_take_any_usual_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
