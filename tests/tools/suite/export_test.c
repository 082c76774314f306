#include <xxhash.h>

#include "spec/base/files.h"
#include "tests/tools/suite/suite_support.h"

TEST(the_listing_gives_name_level_about_and_tags) {
    ck_assert_str_eq(shell("tracesmith catalogue --filter code-osr").out,
                     "code-osr  must  On-stack replacement moves a running loop to a new body, "
                     "which replaces its frame. [code, tiers]\n");
}

TEST(the_manifest_has_the_digest_of_every_other_file) {
    assert_exit(shell("tracesmith catalogue --filter code-osr -o new/out"), 0);
    const char *names[] = {"code-osr.golden.json", "code-osr.nettrace", "code-osr.truth.json",
                           "code-osr.yaml", "scenario.schema.json"};
    const char *expected = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct bytes file = read_file(scratch_path(formatted("new/out/%s", names[i])));
        expected = formatted("%sXXH3 (%s) = %016" PRIx64 "\n", expected, names[i],
                             (uint64_t)XXH3_64bits(file.data, file.size));
    }
    ck_assert_str_eq(shell("LC_ALL=C sort new/out/manifest.xxh3").out, expected);
    ck_assert_int_eq(strtol(shell("ls -A new/out | wc -l").out, NULL, 10), 6);
    ck_assert_str_eq(read_text(scratch_path("new/out/code-osr.golden.json")),
                     read_text("golden/expected/code-osr.golden.json"));
    assert_exit(shell("tracesmith test new/out"), 0);
}
