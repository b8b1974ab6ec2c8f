#!/bin/sh
# Counts solutions in N processes under GNU parallel, and merges their lines.
#
#   examples/shards.sh 4 --base 14 "ABCDE+FGHIJ=KLMNA"
#   examples/shards.sh 4 examples/sums.txt
#
# Options for parallel, such as --sshlogin, go in the PARALLEL environment variable.
set -eu

shards=$1
shift
lines=$(mktemp)
trap 'rm -f "$lines"' EXIT

# Status 1 means only that some puzzle has no solution.
# shellcheck disable=SC2016
seq "$shards" | parallel --keep-order --quote \
    sh -c 'crypta "$@"; [ $? -le 1 ]' sh --count --jobs 1 --shard "{}/$shards" "$@" > "$lines"

# The parts of one puzzle add up. Whole puzzles, from a file, pass through.
awk -F '\t' '
    $3 ~ /^part / { total += $1; puzzle = $2; next }
    { print }
    END { if (puzzle) printf "%.0f\t%s\n", total, puzzle }' "$lines"
