#include "tests/support/test.h"

static void generate_trace(const char *scenario) {
    assert_exit(
        shell("cp $SOURCE/spec/scenarios/%s.yaml a.yaml && tracesmith generate --trace-only "
              "a.yaml -o .",
              scenario),
        0);
}

TEST(one_seed_makes_its_mutant_again) {
    generate_trace("code-call-tree");
    assert_exit(shell("tracesmith fuzz a.nettrace -o all --count 20 --seed 5"), 0);
    assert_exit(shell("tracesmith fuzz a.nettrace -o one --count 1 --seed 17"), 0);
    assert_exit(shell("cmp all/a-17.nettrace one/a-17.nettrace && ! cmp -s a.nettrace "
                      "one/a-17.nettrace && grep -qFf one/manifest.jsonl all/manifest.jsonl"),
                0);
    ck_assert_str_eq(shell("ls -A all | grep -c .").out, "21\n");
    assert_contains(read_text(scratch_path("one/manifest.jsonl")),
                    "{\"seed\": 17, \"file\": \"a-17.nettrace\", \"verdict\": \"");
}

TEST(the_verdict_of_a_cut_is_invalid) {
    generate_trace("code-call-tree");
    assert_contains(shell("tracesmith fuzz a.nettrace -o m --count 9 --mutations CUT").out,
                    "9 mutants: 0 same, 0 damaged, 9 invalid");
}

TEST(side_files_go_with_each_mutant) {
    generate_trace("side-perf-map");
    assert_exit(shell("tracesmith fuzz a.nettrace --side-files -o m --count 12"), 0);
    ck_assert_str_eq(shell("ls m/*.perf.map m/*.nettrace | grep -c .").out, "24\n");
    assert_contains(read_text(scratch_path("m/manifest.jsonl")), ".perf.map\"");
    assert_exit(shell("tracesmith fuzz a.perf.map -o alone --count 1 && ls alone/a-0.perf.map"), 0);
}

TEST(a_sound_reader_has_no_findings) {
    generate_trace("code-call-tree");
    struct outcome run = shell("tracesmith fuzz a.nettrace -o m --count 8 --mutations same "
                               "--with 'tracesmith replay {trace} --format json -o {out}'");
    assert_exit(run, 0);
    assert_contains(run.out, "0 refused, 8 profiles compared, 0 causes found");
    ck_assert_str_eq(shell("ls -A m").out, "manifest.jsonl\n");
}

/* Each script runs only on a mutant; on the original the consumer prints "main 1". */
static const struct {
    const char *script, *options, *said;
    int code;
} consumers[] = {
    {"exit 1", "--mutations cut", "3 refused, 0 profiles compared, 0 causes", 0},
    {"kill -SEGV $$", "", "     3  SIGSEGV\n        m/a-0.nettrace\n", 1},
    {"echo \"oops at $$\" >&2", "--fail-on ^oops", "     3  exit 0: oops at N\n", 1},
    {"sleep 30", "--timeout 2s -j 3", "     3  timeout\n", 1},
    {"echo main 2", "--mutations stack-ids", "     3  the profile changed: stack-ids\n", 1},
    {"echo main 1; echo more 1", "--mutations regroup", "the profile changed: regroup\n", 1},
    {"exit 1", "--mutations stack-ids", "     3  a valid input was refused: stack-ids\n", 1},
    {": >\"${1%/*}/../tracesmith-escaped\"", "--mutations path", "was used as a path\n", 1},
};

static void write_consumer(const char *script) {
    generate_trace("code-call-tree");
    scratch_text("tool.sh",
                 formatted("cmp -s \"$1\" a.nettrace && echo main 1 && exit\n%s\n", script));
}

TEST_EACH(findings_are_grouped_with_one_reproducer, COUNT_OF(consumers)) {
    write_consumer(consumers[index].script);
    struct outcome run = shell("tracesmith fuzz a.nettrace -o m --count 3 -j 1 --with 'sh tool.sh "
                               "{trace}' %s",
                               consumers[index].options);
    assert_exit(run, consumers[index].code);
    assert_contains(run.out, consumers[index].said);
    ck_assert_str_eq(shell("ls -A m | grep -c .").out, consumers[index].code ? "3\n" : "1\n");
    if (consumers[index].code)
        assert_contains(shell("cat m/a-*.txt").out, "command: sh tool.sh ");
}

TEST(the_command_may_change_folder_and_write_a_log_beside_its_profile) {
    generate_trace("code-call-tree");
    const char *fuzz = "tracesmith fuzz a.nettrace -o m --count 3 --mutations same --with 'cd /; "
                       "echo log >{out}.log";
    struct outcome run = shell("%s; tracesmith replay {trace} -f folded >{out}.txt'", fuzz);
    assert_exit(run, 0);
    assert_contains(run.out, "3 profiles compared");
    assert_contains(shell("%s; : {trace}'", fuzz).err, "left no profile that can be read");
}

TEST(an_interrupt_keeps_the_findings) {
    write_consumer("case $1 in *-0.*) kill -SEGV $$ ;; esac; kill -TERM $(cat pid); sleep 30");
    struct outcome run = shell("sh -c 'echo $$ >pid; exec tracesmith fuzz a.nettrace -o m -j 1 "
                               "--with \"sh tool.sh {trace}\"'");
    assert_exit(run, 128 + 15);
    assert_contains(run.out, "1 cause found");
    ck_assert_str_eq(shell("ls -A m").out, "a-0.nettrace\na-0.txt\nmanifest.jsonl\n");
    assert_contains(read_text(scratch_path("m/manifest.jsonl")), "\"finding\": \"SIGSEGV\"}\n");
}

static const struct {
    const char *arguments, *message;
} mistakes[] = {
    {"a.nettrace", "needs a folder to write to"},
    {"-o m", "name a trace"},
    {"a.yaml -o m", "not a .nettrace file or a side file"},
    {"short.nettrace -o m", "short.nettrace: byte 60: the trace ends inside its header"},
    {"cut.nettrace -o m --mutations same", "so it has no 'same' mutants"},
    {"a.nettrace -o m --mutations size,varnt", "did you mean 'varint'?"},
    {"a.nettrace -o m --fail-on x", "--fail-on needs --with"},
    {"a.nettrace -o m --with true", "has no {trace}"},
    {"a.nettrace -o m --with 'no-such-tool {trace}'", "the shell cannot run the command"},
    {"a.nettrace -o m --with 'kill -ABRT $$; : {trace}'", "before any mutation (SIGABRT)"},
    {"a.nettrace -o m --with 'exit 3; : {trace}'",
     "a.nettrace: the command exited with code 3 before"},
    {"a.nettrace -o m --with 'cp {trace} {output}'", "did you mean {out}?"},
    {"a.nettrace a-2.nettrace -o . --count 4", "would overwrite a-2.nettrace"},
    {"a.nettrace -o a.yaml", "a.yaml"},
};

TEST_EACH(a_mistake_is_named, COUNT_OF(mistakes)) {
    generate_trace("code-call-tree");
    struct outcome run = shell("head -c 60 a.nettrace >short.nettrace; head -c 900 a.nettrace "
                               ">cut.nettrace; cp a.nettrace a-2.nettrace; tracesmith fuzz %s",
                               mistakes[index].arguments);
    assert_exit(run, 2);
    assert_contains(run.err, mistakes[index].message);
    ck_assert_str_eq(shell("ls -A m").out, "");
}

TEST(the_corpus_holds_both_versions_and_a_dictionary) {
    assert_exit(shell("tracesmith fuzz --corpus -o s"), 0);
    assert_exit(
        shell("grep -lq FastSerialization s/corpus/* && grep -lq Universal.System s/corpus/*"), 0);
    assert_contains(read_text(scratch_path("s/nettrace.dict")), "\n\"EventBlock\"\n");
}
