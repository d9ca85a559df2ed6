/* Histories that span several folders of steps, which would be slow to play through the binary. */
#include "base/files.h"
#include "store/archive.h"
#include "store/history.h"
#include "support/unit.h"

enum { LAST = 230 };

static char *text_of(const char *file, int step)
{
    return g_strdup_printf("%s %d\n", file, step);
}

static void commit_steps(const char *folder, int first, int last)
{
    g_autoptr(History) history = history_open(folder, NULL);
    assert_int_equal(history_last_step(history), first - 1);
    for (int number = first; number <= last; number++) {
        g_autofree char *step = text_of("step", number);
        g_autofree char *state = text_of("state", number);
        Chapter chapter = {.number = number,
                           .scenario = number == 0 ? "scenario\n" : NULL,
                           .step = step,
                           .state = state,
                           .report = "report\n",
                           .author = "alpha",
                           .mailbox = "side1",
                           .message = step};
        assert_true(history_add(history, &chapter, NULL));
    }
    assert_true(history_save(history, false, NULL));
}

/* The first bad step, when step `odd` is expected to have another `file` than was committed. */
static int audit_expecting(const char *folder, const char *file, int odd)
{
    g_autofree char *git_folder = g_build_filename(folder, ".git", NULL);
    g_autoptr(Archive) archive = archive_open(git_folder, NULL, NULL);
    assert_int_equal(archive_last_step(archive), LAST);
    archive_expect_scenario(archive, "scenario\n");
    for (int number = 0; number <= LAST; number++) {
        g_autofree char *step =
            text_of("step", number + (number == odd && g_str_equal(file, "step")));
        g_autofree char *state =
            text_of("state", number + (number == odd && g_str_equal(file, "state")));
        archive_expect_step(archive, step, state);
    }
    Audit audit = archive_audit(archive, true);
    g_free(audit.cause);
    return audit.bad_step;
}

TEST(commits_carry_on_and_are_audited_across_folders_of_steps)
{
    g_autofree char *folder = g_dir_make_tmp("hexpost-test-XXXXXX", NULL);
    commit_steps(folder, 0, 99);
    commit_steps(folder, 100, 100);
    commit_steps(folder, 101, LAST);
    assert_int_equal(audit_expecting(folder, "step", -1), -1);
    assert_int_equal(audit_expecting(folder, "step", 99), 99);
    assert_int_equal(audit_expecting(folder, "step", 200), 200);
    assert_int_equal(audit_expecting(folder, "state", 100), 100);
    files_remove_tree(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commits_carry_on_and_are_audited_across_folders_of_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
