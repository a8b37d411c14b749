#!/usr/bin/env bash
# usage: bash .ci/tidy.sh [FILE...]
# clang-tidy on all C and C++. Most of its time goes on headers and templates, so files that could
# be linked into one program are checked together, as one unity file.
set -euo pipefail
cd "$(dirname "$0")/.."

units=build/ci/tidy

list() { git ls-files --cached --others --exclude-standard -- "$@"; }

# A file that CMake compiles by itself gets CMake's flags; any other gets the usual ones.
tidy() {
  local standard=c++17
  if [[ $1 = *.c ]]; then standard='c99'; fi
  local flags=(-- "-std=$standard" -Wall -Wextra -Wconversion -Wshadow -Iinclude -Itests -Iexamples
    -I. -isystem /usr/include/eigen3 -isystem /usr/include/bullet -isystem build/jolt/include
    -isystem /usr/include/python3.11
    '-DAIMSTEP_SOURCE_DIR="."' '-DAIMSTEP_TOOL="aimstep"'
    '-DAIMSTEP_CONFIGURED_DATA=""' -DAIMSTEP_HAS_JOLT=1 '-DAIMSTEP_COMPILER="c++"'
    '-DAIMSTEP_VALGRIND="valgrind"' '-DAIMSTEP_TICK_COUNTER="counter"' -DAIMSTEP_COMPILED_FOR_TESTS
    -DCATCH_CONFIG_FAST_COMPILE)
  if grep -qsF "\"file\": \"$PWD/$1\"" $units/tree/compile_commands.json; then
    flags=(-p "$units/tree")
  fi
  local start=$SECONDS report status=0 compiled=()
  # What cmake/compiled holds is checked there, and not again in each unity file.
  if [[ $1 = "$units"/*.cpp && $1 != */compiled.cpp ]]; then
    compiled=(--extra-arg=--include=cmake/compiled/rest.hpp "--extra-arg-before=-I$PWD/$units/shadow")
  fi
  report=$(clang-tidy --quiet --config-file=.clang-tidy "${compiled[@]}" "$1" "${flags[@]}" 2>&1) || status=1
  printf '%s: %s s\n%s\n' "$1" $((SECONDS - start)) "$report" | grep -v ' warnings\? generated\.$'
  return $status
}

if [ $# -gt 0 ]; then
  status=0
  for file; do tidy "$file" || status=1; done
  exit $status
fi

rm -rf $units
cmake -S . -B $units/tree -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON > /dev/null
if list '*.hpp' '*.cpp' | xargs grep -nw typedef; then
  echo "Write these with using."
  exit 1
fi

# For the same reason, those files get a walk over fields that visits none, and a match's tick that
# calls nothing.
# shadow HEADER SCRIPT: a copy that sed has changed, and that is itself left unchecked.
shadow() {
  local copy=$units/shadow/aimstep/$1
  mkdir -p "$(dirname "$copy")"
  sed -E "$2" "include/aimstep/$1" > "$copy"
  if cmp -s "$copy" "include/aimstep/$1"; then echo "$2 changes nothing in $1" && exit 1; fi
}
shadow core/fields.hpp 's/^  if constexpr .* S::fields\(f\);$//; s/^  \(void\)sizeof\(detail::FieldCheck.*//'
shadow match/match.hpp 's/^  [a-z_]+\((turn[a-z_., ]*)\);$/  [](auto\&...) {}(\1);/'

# unity NAME pattern...: adds the files that match to the end of that unity file.
unity() { list "${@:2}" | sed 's/.*/#include "&"/' >> "$units/$1.cpp"; }
# programs NAME pattern...: the same for files that each have a main, which is renamed.
programs() {
  list "${@:2}" | awk '{ printf "#define main main_%d\n#include \"%s\"\n#undef main\n", NR, $0 }' |
    sed '1i #pragma clang diagnostic ignored "-Wreturn-type"' >> "$units/$1.cpp"
}
unity tests 'tests/*_test.cpp'
unity tests 'tests/support/*.cpp' ':!tests/support/main.cpp'
unity tool 'examples/cli/*.cpp' 'examples/python/native/*.cpp'
# The tests instantiate every mechanic in double too, so here it is left out.
sed -E '/, double\)$/d; s/<float, double>/<float, float>/; s|"rest|"cmake/compiled/rest|' \
  cmake/compiled/rest.cpp > $units/compiled.cpp
unity compiled 'cmake/compiled/*.cpp' ':!cmake/compiled/rest.cpp'
unity example 'examples/compile_once/*.cpp'
unity benchmarks 'benchmarks/*.cpp' ':!benchmarks/tick_counter.cpp'
unity others 'examples/range/*.cpp' 'tests/fuzz/*.cpp'
unity others 'include/*.hpp' ':!include/aimstep/core/fields.hpp' ':!include/aimstep/match/match.hpp'
unity others 'tests/packaging/consumer/*.cpp' tests/mixed_flags/volley.cpp tests/headers/generic_lambda.cpp
programs programs benchmarks/tick_counter.cpp examples/{bullet,c,duel,enet,extend,hello,rollback}/'*.cpp' \
  'tests/levels/*_main.cpp' 'tests/packaging/*_consumer/*.cpp' tests/golden/golden_main.cpp

{
  ls -S $units/*.cpp
  list '*.cpp' '*.c' ':!cmake/compiled/rest.cpp' | grep -vxFf <(cut -d '"' -f 2 $units/*.cpp)
} | xargs -n 1 -P "$(nproc)" bash .ci/tidy.sh
