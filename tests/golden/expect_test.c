#include "golden/compare/expect.h"
#include "tests/golden/profiles_support.h"

#define PROGRAM                                                                                    \
    "version: 1\n"                                                                                 \
    "modules:\n"                                                                                   \
    "  M:\n"                                                                                       \
    "    methods:\n"                                                                               \
    "      T.Main: [{call: T.Help}, {wait: T.Run}]\n"                                              \
    "      T.Run: {async: state-machine, do: [{work: 1ms}]}\n"                                     \
    "      T.Help: {helper: true, do: [{work: 1ms}]}\n"                                            \
    "threads: [{run: T.Main}]\n"                                                                   \
    "expect:\n"

#define START "System.Private.CoreLib!System.Builder`1[System.Int32].Start()"
#define MOVE_NEXT "M!T+<Run>d__1.MoveNext()"

static const char replay[] =
    "{'trace': {'lost': 5}, 'diagnostics': [{'code': 'events-lost'}], 'samples': ["
    "{'count': 1, 'state': 'managed', 'thread': 7, 'stack': ['M!T.Main()', 'M!T.Run()', '" START
    "', '" MOVE_NEXT "']},"
    "{'count': 2, 'state': 'external', 'thread': 8, 'stack': ['" MOVE_NEXT "']},"
    "{'count': 4, 'stack': ['M!T.Main()', 'M!T.Run()', '" START "']},"
    "{'count': 8, 'stack': ['M!T.Main()', 'generatedruntimehelpers!T.Help']},"
    "{'count': 16, 'process': 9, 'cut': true, 'stack': ['?!?', 'M!T.Main()', '?!?']}],"
    "'allocations': [{'heap': 'poh', 'type': 'B', 'events': 2, 'bytes': 1000, 'stack': "
    "['M!T.Main()']}],"
    "'frames': {'" START
    "': {'kind': 'runtime', 'type': 'System.Builder`1[System.Int32]', 'method': 'Start'},"
    "'" MOVE_NEXT "': {'tiers': ['tier0', 'tier1']}}}";

/* Each with what is reported; NULL if it holds. Every row's count is one bit of a sum. */
static const char *const cases[][2] = {
    {"{samples: 31}", NULL},
    {"{stack: [T.Run], samples: 7}", NULL},
    {"{stack: [T.Main, T.Run], samples: 5}", NULL},
    {"{stack: [T.Run, T.Run], samples: 0}", NULL},
    {"{stack: [T.Run], whole: true, samples: 2}", NULL},
    {"{stack: [T.Run], state: managed, samples: 1}", NULL},
    {"{stack: [T.Run], thread: 8, samples: 2}", NULL},
    {"{stack: [T.Run, System.Builder.Start], samples: 4}", NULL},
    {"{stack: [T.Main, System.Builder.Start, T.Run], samples: 1}", NULL},
    {"{stack: [System.Builder], samples: 4}", NULL},
    {"{stack: [System.Build], samples: 0}", NULL},
    {"{stack: ['System.Builder`1'], samples: 4}", NULL},
    {"{stack: ['System.Builder`1.Start'], samples: 4}", NULL},
    {"{stack: ['System.Builder`1[System.Int32]'], samples: 4}", NULL},
    {"{stack: ['System.Builder`1[System.Int32].Start'], samples: 4}", NULL},
    {"{stack: ['System.Builder`1[System.Int32].Start()'], samples: 4}", NULL},
    {"{stack: ['" START "'], samples: 4}", NULL},
    {"{stack: [T.Main, T.Help], samples: 8}", NULL},
    {"{stack: [T.Main], samples: 0}", NULL},
    {"{stack: [T.Main, '?'], cut: true, samples: 16}", NULL},
    {"{unknown: 32}", NULL},
    {"{unknown: 32, process: 9}", NULL},
    {"{unknown: 0, thread: 8}", NULL},
    {"{process: 9, samples: 16}", NULL},
    {"{lost: 5}", NULL},
    {"{diagnostic: events-lost}", NULL},
    {"{allocations: [T.Main], heap: poh, type: B, events: 2, bytes: 1050, within: 5%}", NULL},
    {"{allocations: [T.Main], bytes: 1060, within: 5%}",
     "expected 1060 bytes, within 5%, in [T.Main], found 1000"},
    {"{allocations: [T.Main], heap: soh, events: 2}",
     "found 0\n  nearest: 2 for 1000 bytes in M!T.Main() (B, poh)"},
    {"{stack: [T.Main, T.Help], samples: 9}",
     "s.yaml:10:3: expected 9 samples in [T.Main, T.Help], found 8\n  counted: 8 in M!T.Main() > "
     "generatedruntimehelpers!T.Help"},
    {"{stack: [T.Run, T.Help], samples: 8}",
     "found 0\n  nearest: 8 in M!T.Main() > generatedruntimehelpers!T.Help"},
    {"{async: [T.Run], samples: 1}", "in async [T.Run], found 0\n  the async view is empty"},
    {"{stack: [T.Run], samples: 7, tiers: [tier0]}",
     "expected the tiers [tier0] in [T.Run], found [tier0, tier1]"},
    {"{samples: 31, in: truth}", "in the truth, expected 31 samples, found 40"},
    {"{truncated: true}", "expected a truncated trace, found a whole one"},
    {"{diagnostic: events-lost, present: false}", "expected no diagnostic events-lost"},
};

TEST_EACH(expectations_hold_or_say_why_not, COUNT_OF(cases)) {
    struct error error = {0};
    struct buffer report = {.error = &error};
    bool held = expectations_hold(scenario_of_text(formatted(PROGRAM "- %s\n", cases[index][0])),
                                  profile_of_text(replay), profile_of_text("a 40\n"), &report);
    assert_no_error(&error);
    ck_assert_msg(held == !cases[index][1], "%s: %s", cases[index][0], buffer_string(&report));
    if (cases[index][1])
        assert_contains(buffer_string(&report), cases[index][1]);
    buffer_release(&report);
}
