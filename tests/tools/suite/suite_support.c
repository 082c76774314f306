#include "tests/tools/suite/suite_support.h"

#include "spec/base/text.h"

void write_two_methods(const char *file, int leaf, int expected, const char *more) {
    scratch_text(file, formatted("version: 1\n"
                                 "modules:\n"
                                 "  App:\n"
                                 "    methods:\n"
                                 "      P.Main: [{work: 2ms}, {call: P.Leaf}]\n"
                                 "      P.Leaf: [{work: %dms}]\n"
                                 "threads: [{run: P.Main}]\n"
                                 "expect: [{stack: [P.Leaf], samples: %d}]\n%s\n",
                                 leaf, expected, more));
}

void assert_last_line(const char *text, const char *line) {
    ck_assert_msg(text_ends_with(formatted("\n%s", text), formatted("\n%s\n", line)),
                  "the last line is not \"%s\" in:\n%.3000s", line, text);
}
