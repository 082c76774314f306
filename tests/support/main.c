/* Runs every test, or those whose file or name holds one of the arguments.
 *
 * Each file of tests has a process of its own, one for each processor at a time. That also keeps
 * small the heap from which each test is forked, and which a sanitizer then searches for leaks. */
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/wait.h>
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

static void keep_chosen(int count, char **words) {
    size_t kept = 0;
    for (size_t i = 0; i < test_count; i++)
        if (is_chosen(tests[i].test, count, words))
            tests[kept++] = tests[i];
    test_count = kept;
}

struct score {
    int32_t run, failures;
};

/* Runs the tests from `first` up to `end`, prints their failures, and writes their score. */
static bool run_file(size_t first, size_t end, int scores) {
    Suite *suite = suite_create(tests[first].test->file);
    TCase *group = tcase_create("all");
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    suite_add_tcase(suite, group);
    for (size_t i = first; i < end; i++)
        tcase_add_loop_test(group, tests[i].test, 0, tests[i].cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    struct score score = {srunner_ntests_run(runner), srunner_ntests_failed(runner)};
    if (score.failures)
        srunner_print(runner, CK_NORMAL);
    srunner_free(runner);
    return write(scores, &score, sizeof score) == sizeof score;
}

/* A file's process that does not end well counts as a failure. */
static void await_file(int scores, struct score *total) {
    struct score score = {1, 1};
    int status = 0;
    if (wait(&status) < 0 || status != 0 || read(scores, &score, sizeof score) != sizeof score)
        puts("the process that ran a file of tests failed");
    total->run += score.run;
    total->failures += score.failures;
}

static struct score run_files(const int scores[2]) {
    struct score total = {0};
    int64_t running = 0, most = sysconf(_SC_NPROCESSORS_ONLN);
    for (size_t first = 0, end = 0; first < test_count; first = end) {
        while (end < test_count && strcmp(tests[end].test->file, tests[first].test->file) == 0)
            end++;
        (void)fflush(stdout);
        if (fork() == 0)
            exit(!run_file(first, end, scores[1]));
        for (running++; running && (running >= most || end == test_count); running--)
            await_file(scores[0], &total);
    }
    return total;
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

/* The programs that tests start do not inherit it. */
static bool open_scores(int scores[2]) {
    return pipe(scores) == 0 && fcntl(scores[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(scores[1], F_SETFD, FD_CLOEXEC) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(int count, char **arguments) {
    char scratch[PATH_SIZE];
    int scores[2];
    if (!prepare_environment(arguments[0], scratch) || !open_scores(scores)) {
        perror("cannot prepare for the tests");
        return 2;
    }
    check_set_max_msg_size(16384);
    keep_chosen(count - 1, arguments + 1);
    struct score total = run_files(scores);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    printf("%d passed, %d failed\n", total.run - total.failures, total.failures);
    return total.failures || !total.run;
}
