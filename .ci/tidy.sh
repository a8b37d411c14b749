#!/usr/bin/env bash
# usage: bash .ci/tidy.sh [FILE...]
# clang-tidy on all C and C++. Most of its time goes on headers and templates, so files that are
# linked into one program are checked together, as one unity file.
set -euo pipefail
cd "$(dirname "$0")/.."

list() { git ls-files --cached --others --exclude-standard -- "$@"; }

tidy() {
  local flags=(-Wall -Wextra -Wconversion -Wshadow -Iinclude -Itests -Iexamples -I.
    -isystem /usr/include/eigen3 -isystem /usr/include/bullet
    '-DAIMSTEP_SOURCE_DIR="."' '-DAIMSTEP_TOOL="aimstep"')
  case $1 in
    *.c) flags+=(-std=c99) ;;
    *) flags+=(-std=c++17) ;;
  esac
  local start=$SECONDS report status=0
  report=$(clang-tidy --quiet --config-file=.clang-tidy "$1" -- "${flags[@]}" 2>&1) || status=1
  printf '%s: %s s\n%s\n' "$1" $((SECONDS - start)) "$report" | grep -v ' warnings\? generated\.$'
  return $status
}

if [ $# -gt 0 ]; then
  for file; do tidy "$file"; done
  exit
fi

units=build/ci/tidy
rm -rf $units
mkdir -p $units
unity() { list "${@:2}" | sed 's/.*/#include "&"/' > "$units/$1.cpp"; }
unity tests 'tests/*_test.cpp'
unity tool 'examples/common/*.cpp' 'examples/cli/*.cpp'
unity benchmarks 'benchmarks/*.cpp'
unity headers 'include/*.hpp'

{
  ls -S $units/*.cpp
  list '*.cpp' '*.c' | grep -vxFf <(cut -d '"' -f 2 $units/*.cpp)
} | xargs -n 1 -P "$(nproc)" bash .ci/tidy.sh
