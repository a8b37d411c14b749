#!/bin/sh
# Installs what is missing on Debian 12, then runs the CMake workflow preset of the same name.
set -eu
cd "$(dirname "$0")/.."

case "$#:${1-}" in
  1:demo | 1:test | 1:bench | 1:range) ;;
  *)
    cat >&2 << 'END'
usage: sh cmake/quickstart.sh demo | test | bench | range
  demo   build the tool, build/bin/aimstep, and compare two weapons
  test   build and run the tests
  bench  build and run the benchmarks, and write build/bench.json
  range  build the firing range for the browser, in build/range
END
    exit 2
    ;;
esac

. cmake/packages.sh
install_packages "$(packages_for "$1")"
if [ "$1" = bench ]; then
  install_jolt || echo "Going on. Unless CMake finds a Jolt, the figures that need it are skipped."
fi

cores=$(nproc 2> /dev/null || getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}"
export CTEST_PARALLEL_LEVEL="${CTEST_PARALLEL_LEVEL:-$cores}"
if command -v ninja > /dev/null; then export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"; fi
cmake --workflow --preset "$1"

case $1 in
  demo) build/bin/aimstep demo --plot build/demo.svg ;;
  bench) build/bin/aimstep_bench --json build/bench.json ;;
  range) echo "Open $PWD/build/range/index.html in a browser." ;;
esac
