/* A container's quota, read from the made-up systems in tests/quotas. */
#include "support.h"

#include "cli/quota.h"

#include <limits.h>

static void takes_the_least_share_of_the_groups_above(void **) {
    assert_int_equal(quota_cores("tests/quotas/nested"), 3);
}

static void reads_version_1_where_only_its_own_group_shows(void **) {
    assert_int_equal(quota_cores("tests/quotas/version-1"), 1);
}

static void finds_no_limit_where_there_is_none(void **) {
    assert_int_equal(quota_cores("tests/quotas/unlimited"), UINT_MAX);
    assert_int_equal(quota_cores("tests/quotas/absent"), UINT_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_least_share_of_the_groups_above),
        cmocka_unit_test(reads_version_1_where_only_its_own_group_shows),
        cmocka_unit_test(finds_no_limit_where_there_is_none)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
