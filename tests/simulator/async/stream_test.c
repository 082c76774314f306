/* The splice, damage, loss and invariants of the async profiler's stream. */
#include "tests/simulator/async/script_support.h"

TEST(example_of_runtime_async) {
    assert_script("1 carrier " EXAMPLE_METADATA
                  "; 5001000000 sample Work Leaf stub W1 pair Pool; 5002500000 sample Root "
                  "stub W3 pair Pool; 5004000000 carrier " EXAMPLE_V2 ";",
                  "Work Leaf Mid Root Pool\n"
                  "Root Pool\n");
}

TEST(example_of_state_machines) {
    assert_script("1 carrier " EXAMPLE_METADATA
                  "; 2 thread 4243 2; 5001500000 sample Work Mid inline Leaf V1 Pool; "
                  "5004000000 carrier " EXAMPLE_V1 ";",
                  "Work Mid Root Pool\n");
}

TEST(method_desc_identity_and_wrapping_dispatcher) {
    assert_script(ARMED "10 v1 Leaf 0x5550; 20 sample Leaf pooled wrapping Pool; 30 r14;",
                  "Leaf Mid Pool\n");
}

TEST(recursion_is_told_by_the_stack) {
    assert_script(ARMED "10 v1 R*9 Root; 20 sample R start R inline-R*2 V1 Pool; 30 r14;",
                  "R start R*7 Root Pool\n");
}

TEST(recursion_past_the_cap) {
    assert_script(ARMED "10 v1 R*255; 20 sample R V1 Pool; 25 cut Root inline-R*9; 30 r14;",
                  "R*255 Pool (cut) (partial)\n"
                  "Root (cut) (partial)\n"
                  "!async-chain-cut\n");
}

TEST(cut_recursion_is_ambiguous) {
    assert_script(ARMED "10 v1 R*50 Root; 20 cut R inline R; 25 cut Root inline-R*9; 30 r14;",
                  "R (cut) (partial)\n"
                  "Root (cut)\n"
                  "!async-ambiguous\n");
}

TEST(finished_branch_is_dropped_without_completions) {
    assert_script(ARMED "10 v1 Leaf; 12 v1 #6 P Root; 20 sample P V1 run set Leaf V1 Pool; 30 r14; "
                        "30 r14;",
                  "P Root Pool\n");
}

TEST(dispatch_target) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 20 sample stub W1 pair Pool; 30 r4;",
                  "Mid Root Pool\n");
}

TEST(mismatch_keeps_the_physical_stack) {
    assert_script(ARMED "10 v2 P Root; 20 sample Leaf stub W0 pair Pool; 30 r4;",
                  "Leaf stub W0 instrumented dispatch Pool (partial)\n"
                  "!async-splice-mismatch\n");
}

TEST(address_is_used_again) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 20 sample Leaf stub W0 pair Pool; 30 r4; 40 freed; 50"
                        " v2 Leaf Mid Root; 60 sample Leaf stub W0 pair Pool; 70 r4;",
                  "Leaf Mid Root Pool\n"
                  "Leaf Mid Other Pool\n");
}

TEST(loss_on_the_timer_thread_told_late) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 11 sample Leaf stub W0 pair Pool; 12 r9; 15 flush; 16"
                        " r3; 17 v2 #6 Leaf P; 18 sample Leaf stub W0 pair Pool; 19 drop; 21 sample"
                        " Leaf stub W0 pair Pool; 30 r4; 31 v2 #7 Leaf R; 32 sample Leaf stub W0 "
                        "pair Pool; 33 r4; 40 flush; 90 loss 15 9;",
                  "Leaf Mid Root Pool\n"
                  "Leaf stub W0 instrumented dispatch Pool x2 (partial)\n"
                  "Leaf R Pool\n"
                  "!async-events-lost\n");
}

TEST(loss_elsewhere_in_time_costs_nothing) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 15 flush; 16 thread 4242 0; 20 sample Leaf stub W0 "
                        "pair Pool; 30 r4; 40 flush; 9000000 loss 8000000 9;",
                  "Leaf Mid Root Pool\n");
}

TEST(bad_record_costs_one_activation) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 12 r5 80; 15 sample Leaf stub W0 pair Pool; 16 r4; 20"
                        " v2 Leaf P; 25 sample Leaf stub W0 pair Pool; 30 r4;",
                  "Leaf stub W0 instrumented dispatch Pool (partial)\n"
                  "Leaf P Pool\n"
                  "!async-bad-record\n"
                  "!async-records-missing\n");
}

TEST(bad_manifest_is_ignored) {
    assert_script("1 meta 070103; 1 flush; 2 r20; 10 v2 Leaf Mid Root; 20 sample Leaf stub W0"
                  " pair Pool; 30 r4;",
                  "Leaf Mid Root Pool\n"
                  "!async-bad-manifest\n");
}

TEST(bad_header_costs_no_other_thread) {
    assert_script(ARMED "10 v2 Leaf Mid Root; 15 carrier 0100; 20 sample Leaf stub W0 pair Pool; 30"
                        " r4;",
                  "Leaf Mid Root Pool\n"
                  "!async-bad-buffer\n");
}

TEST(resume_without_create_from_startup) {
    assert_script(ARMED "5 r1 00 04; 10 v2 Leaf; 30 r4;", "!async-resume-without-create\n");
    assert_script(ARMED "10 v2 Leaf; 30 r4; 31 flush; 2 thread 7 2; 3 r20; 5 r1 00 05;", "");
    assert_script(ARMED "10 v2 Leaf; 30 r4;", "");
}

TEST(a_state_machine_may_be_resumed_without_a_create) {
    assert_script(ARMED "5 r11 00 04; 6 r1 00 03; 10 v1 Leaf; 30 r14;", "");
}

TEST(broken_invariants) {
    assert_script(ARMED "10 r2 05; 30 r4;", "!async-unsafe-keywords\n");
    assert_script(ARMED "10 v1 Leaf; 11 append #6 Mid; 30 r14;", "!async-append-without-open\n");
    assert_script("1 meta; 1 flush; 10 v2 Leaf;", "!async-thread-not-reset\n");
    assert_script(ARMED "10 v2 Leaf Mid Root; 30 r4; 31 flush; 5 thread 4242 0; 6 r9;",
                  "!async-time-order\n");
    assert_script(ARMED "10 v2 Leaf Mid Root; 20 sample Idle Pool;", "Idle Pool\n"
                                                                     "!async-not-closed\n");
}

TEST(elapsed_time_goes_to_the_earlier_sample) {
    struct error error = {0};
    struct profile *profile = script_profile(
        ARMED "10 v2 Leaf Mid; 20 sample Leaf stub W0 pair; 27 sample Leaf stub W0 pair;"
              "30 r4; 31 flush; 40 sample Pool; 45 sample Pool;",
        NULL, &error);
    ck_assert_ptr_nonnull(profile);
    ck_assert_uint_eq(profile->views[VIEW_ASYNC].rows.items[0].elapsed_ns, 20);
    ck_assert_uint_eq(profile->views[VIEW_ASYNC].rows.items[1].elapsed_ns, 5);
    profile_destroy(profile);
}

TEST(damage_gives_its_offset) {
    struct error error = {0};
    struct profile *profile = script_profile(ARMED "3 raw 63;", NULL, &error);
    ck_assert_ptr_nonnull(profile);
    /* The payload is at 1000; then come its byte count, the header and a reset of two bytes. */
    ck_assert_uint_eq(profile->diagnostics.items[0].offset, 1000 + 4 + 37 + 2);
    ck_assert(profile->diagnostics.items[0].damage);
    profile_destroy(profile);
}

TEST(held_bytes_are_limited) {
    struct error error = {0};
    struct bounds bounds = {.limits[LIMIT_HELD_BYTES] = 4000};
    ck_assert_ptr_null(script_profile(ARMED "10 v2 R*255; 11 v2 #6 P*255;", &bounds, &error));
    assert_contains(error.message, "--limit held-bytes");
}
