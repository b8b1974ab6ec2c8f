#include "cli/quota.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

/* The number at that place in a file, or 0. A limit of `max` or -1 is none. */
static long long read_field(const char *folder, const char *name, int place) {
    char path[PATH_SIZE], line[64];
    FILE *file =
        snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE ? fopen(path, "r") : nullptr;
    if (!file)
        return 0;
    char *at = fgets(line, sizeof line, file);
    fclose(file);
    long long number = 0;
    for (; at && place >= 0; place--)
        number = strtoll(at, &at, 10);
    return number > 0 ? number : 0;
}

static unsigned lower_to_share(unsigned cores, long long quota, long long period) {
    long long share = quota && period ? (quota - 1) / period + 1 : cores;
    return share < cores ? (unsigned)share : cores;
}

/* Every group above binds too. A container may be told its group's full name, and yet see only
 * that group, at the top. */
static unsigned lower_to_groups(unsigned cores, const char *root, const char *top,
                                const char *group) {
    char folder[PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s%s%s/", root, top, group) >= PATH_SIZE)
        return cores;
    for (char *slash; (slash = strrchr(folder + strlen(root) + strlen(top), '/')) != nullptr;) {
        *slash = '\0';
        cores = lower_to_share(cores, read_field(folder, "cpu.max", 0),
                               read_field(folder, "cpu.max", 1));
        cores = lower_to_share(cores, read_field(folder, "cpu.cfs_quota_us", 0),
                               read_field(folder, "cpu.cfs_period_us", 0));
    }
    return cores;
}

unsigned quota_cores(const char *root) {
    char line[PATH_SIZE];
    unsigned cores = UINT_MAX;
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    if (!groups)
        return cores;
    /* A line is `number:controllers:group`. Version 2 has one line, with no controllers. */
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(controllers + 1, ':') : nullptr;
        if (!group)
            continue;
        *controllers = *group = ',';
        const char *cpu = strstr(controllers, ",cpu,");
        if (group == controllers + 1)
            cores = lower_to_groups(cores, root, "/sys/fs/cgroup", group + 1);
        else if (cpu && cpu < group)
            cores = lower_to_groups(cores, root, "/sys/fs/cgroup/cpu", group + 1);
    }
    fclose(groups);
    return cores;
}
