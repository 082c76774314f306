#include "tests/support/test.h"

TEST(a_replaced_output_keeps_its_permissions_and_a_new_one_follows_the_umask) {
    struct outcome listed = shell("umask 027 && touch private shared && chmod 600 private && "
                                  "chmod 664 shared && for name in new private shared; do "
                                  "tracesmith schema -o $name && test -s $name && "
                                  "ls -l $name | cut -c 1-10; done");
    assert_exit(listed, 0);
    ck_assert_str_eq(listed.out, "-rw-r-----\n-rw-------\n-rw-rw-r--\n");
}
