#!/bin/sh
# Sorts a file of puzzles into those with one solution and the rest.
#
#   examples/batch.sh examples/sums.txt
set -eu

report=$(mktemp)
trap 'rm -f "$report"' EXIT

# Status 1 means only that some puzzle is not unique.
status=0
crypta --unique --file "$1" > "$report" || status=$?
[ "$status" -le 1 ] || exit "$status"

echo "unique: $(grep -c '^unique' "$report")"
grep -v '^unique' "$report" || true
