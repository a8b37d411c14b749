#!/bin/sh
# usage: sh tests/matrix/leg.sh NAME
# Builds and runs one leg of legs.txt. Exits 77 if this machine cannot.
set -eu
cd "$(dirname "$0")/../.."

row=$(awk -v name="${1-}" '$1 == name && !/^#/' tests/matrix/legs.txt)
if [ -z "$row" ]; then
  echo "usage: sh tests/matrix/leg.sh NAME, with a name from tests/matrix/legs.txt" >&2
  exit 2
fi
read -r name compiler runner flags << END
$row
END
flags=$(echo "$flags" | sed 's|+ftz|tests/matrix/flush_to_zero.cpp|')
case $flags in
  *+matches) flags=${flags%+matches} ;;
  *+match) flags="${flags%+match} -DAIMSTEP_MATCH_PRECISIONS=1" ;;
  *) flags="$flags -DAIMSTEP_MATCH_PRECISIONS=0" ;;
esac
flags="$flags -DAIMSTEP_FIELDS_ARE_CHECKED"
case $compiler in
  clang*) ;;
  *) flags="$flags ${AIMSTEP_GCC_FLAGS-}" ;;
esac
start=$(date +%s)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
program=$scratch/$name.exe

build() {
  # shellcheck disable=SC2086 # a list of words
  "$compiler" $flags -Iinclude -Itests "$1" -o "$program"
}

run() {
  case $runner in
    -) "$program" "$@" ;;
    wasi) node --no-warnings --experimental-wasi-unstable-preview1 tests/matrix/wasi.mjs "$program" "$@" ;;
    wine)
      export WINEPREFIX="$scratch/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
      wine "$program" "$@" && result=0 || result=$?
      wineserver --wait # it writes to the prefix until it stops
      return "$result"
      ;;
    *) "$runner" "$program" "$@" ;;
  esac
}

if ! { build tests/matrix/probe.cpp && run; } > "$scratch/probe.log" 2>&1; then
  echo "skipped: this machine cannot build and run: $row" | tr -s ' '
  cat "$scratch/probe.log"
  exit 77
fi

# The control has only to differ, and the shortest golden run shows that.
if [ "$name" = control ]; then
  build tests/packaging/consumer/game.cpp
else
  build tests/golden/golden_main.cpp
fi
run tests/golden && status=0 || status=$?
case $name:$status in
  control:1) echo "control: differs, as it must" ;;
  control:0) echo "control: the same bits without the defences, so the matrix proves nothing" && exit 1 ;;
  *:0) echo "$name: the same bits, in $(($(date +%s) - start)) s" ;;
  *) echo "$name: failed with status $status" && exit 1 ;;
esac
