/* Runs every test, or those whose file or name holds one of the arguments. */
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "spec/base/files.h"
#include "tests/support/test.h"

enum { MOST_TESTS = 4096, TIMEOUT_SECONDS = 120, PATH_SIZE = 4096 };

static struct {
    const TTest *test;
    int cases;
} tests[MOST_TESTS];
static size_t test_count;

void register_test(const TTest *test, int cases) {
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count].test = test;
    tests[test_count++].cases = cases;
}

static bool is_chosen(const TTest *test, int count, char **words) {
    for (int i = 0; i < count; i++)
        if (strstr(test->file, words[i]) || strstr(test->name, words[i]))
            return true;
    return count == 0;
}

static SRunner *gather(int count, char **words) {
    SRunner *runner = srunner_create(NULL);
    const char *file = "";
    TCase *group = NULL;
    for (size_t i = 0; i < test_count; i++) {
        const TTest *test = tests[i].test;
        if (!is_chosen(test, count, words))
            continue;
        if (strcmp(file, test->file) != 0) {
            file = test->file;
            Suite *suite = suite_create(file);
            group = tcase_create("all");
            tcase_set_timeout(group, TIMEOUT_SECONDS);
            suite_add_tcase(suite, group);
            srunner_add_suite(runner, suite);
        }
        tcase_add_loop_test(group, test, 0, tests[i].cases);
    }
    return runner;
}

/* The program under test is the one beside this one. */
static bool prepare_environment(const char *program, char scratch[PATH_SIZE]) {
    char source[PATH_SIZE], folder[PATH_SIZE], path[8 * PATH_SIZE];
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, PATH_SIZE, "%s/tracesmith-tests-XXXXXX", temporary ? temporary : "/tmp");
    if (!getcwd(source, sizeof source) || !realpath(program, folder) || !mkdtemp(scratch))
        return false;
    snprintf(path, sizeof path, "%.*s:%s", (int)(path_name(folder) - folder), folder,
             getenv("PATH"));
    return setenv("SOURCE", source, 1) == 0 && setenv("PATH", path, 1) == 0 &&
           setenv("TEST_SCRATCH", scratch, 1) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(int count, char **arguments) {
    char scratch[PATH_SIZE];
    if (!prepare_environment(arguments[0], scratch)) {
        perror("cannot prepare the tests' scratch folder");
        return 2;
    }
    check_set_max_msg_size(16384);
    SRunner *runner = gather(count - 1, arguments + 1);
    srunner_run_all(runner, CK_SILENT);
    srunner_print(runner, CK_NORMAL);
    int run = srunner_ntests_run(runner), failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    printf("%d passed, %d failed\n", run - failures, failures);
    return failures || !run;
}
