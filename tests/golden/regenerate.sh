#!/bin/sh
# usage: sh regenerate.sh GOLDEN_PROGRAM
# On a copy of the golden files: a change is located, regenerating restores it, and new values are
# refused under an old simulation version.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$root/tests/golden" "$scratch/golden"

expect_failure() {
  message=$1
  shift
  if "$@" > "$scratch/log"; then
    echo "passed, but should have said: $message"
    exit 1
  fi
  grep "$message" "$scratch/log"
}

awk -F, -v OFS=, '$1 == 7 { $4 = 123 } 1' "$root/tests/golden/arc.float.csv" > "$scratch/golden/arc.float.csv"
expect_failure "arc.float.csv: tick 7, field climb_e6: golden 123, now 0" "$1" "$scratch/golden"

"$1" "$scratch/golden" --write "$scratch/hashes.hpp"
diff -r "$root/tests/golden" "$scratch/golden"
diff "$root/include/aimstep/replay/detail/probe_hashes.hpp" "$scratch/hashes.hpp"

sed 's/ .*/ 0/' "$root/tests/golden/versions.txt" > "$scratch/golden/versions.txt"
expect_failure "raise simulation_version" "$1" "$scratch/golden" --write "$scratch/hashes.hpp"
expect_failure "raise simulation_version" "$1" "$scratch/golden"
