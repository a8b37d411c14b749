#!/bin/sh
# Installs what is missing on Debian 12, then builds: all but python by the CMake workflow preset
# of the same name.
set -eu
cd "$(dirname "$0")/.."

case "$#:${1-}" in
  1:demo | 1:test | 1:long | 1:bench | 1:range | 1:python) ;;
  *)
    cat >&2 << 'END'
usage: sh cmake/quickstart.sh demo | test | long | bench | range | python
  demo    build the tool, build/bin/aimstep, compare two weapons and play a duel
  test    build and run the library's tests
  long    build and run the long checks: the tool, the determinism matrix, soaks and packaging
  bench   build and run the benchmarks, and write build/bench.json
  range   build the firing range for the browser, in build/range
  python  install the Python package, in the environment build/python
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
if [ "$1" = python ]; then
  /usr/bin/python3 -m venv --system-site-packages build/python # the one that sees Debian's packages
  build/python/bin/pip install --no-index --no-build-isolation "./examples/python[studies]"
else
  cmake --workflow --preset "$1"
fi

case $1 in
  demo) build/bin/aimstep demo --plot build/demo.svg ;;
  bench) build/bin/aimstep_bench --json build/bench.json ;;
  range) echo "Open $PWD/build/range/index.html in a browser." ;;
  python) echo "Try: $PWD/build/python/bin/python -m aimstep.studies.time_to_kill" ;;
esac
