/* A container's share of the processor, as Linux shows it in the files of its control groups. */
#ifndef CRYPTA_CLI_QUOTA_H
#define CRYPTA_CLI_QUOTA_H

/* The cores' worth of time that this process may have, rounded up; UINT_MAX if nothing limits it.
 * `root` is put before /proc and /sys. */
unsigned quota_cores(const char *root);

#endif
