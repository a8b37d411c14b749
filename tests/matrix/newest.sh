#!/bin/sh
# usage: sh tests/matrix/newest.sh
# Builds and runs tests/interop and tests/io with the g++ and the libraries in build/newest.
# Exits 77 if they are not there.
set -eu
cd "$(dirname "$0")/../.."

prefix=$PWD/build/newest
if [ ! -x "$prefix/bin/g++" ]; then
  echo "skipped: needs micromamba create -y -p ./build/newest -c conda-forge" \
    "gxx eigen catch2 fmt tomlplusplus utfcpp nlohmann_json"
  exit 77
fi

# The level readers' libraries would be the system's, built for another C++ library.
tree=build/newest-interop
cmake -S . -B $tree -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_STANDARD=20 \
  -DCMAKE_CXX_COMPILER="$prefix/bin/g++" -DCMAKE_PREFIX_PATH="$prefix" \
  -DAIMSTEP_BUILD_TOOL=OFF -DAIMSTEP_BUILD_TESTS=ON -DAIMSTEP_TEST_FOLDERS="interop;io" \
  -DCMAKE_DISABLE_FIND_PACKAGE_tinyobjloader=ON -DCMAKE_DISABLE_FIND_PACKAGE_TinyGLTF=ON
for package in Eigen3 Catch2 fmt tomlplusplus; do
  if ! grep -F "${package}_DIR:PATH=$prefix/" $tree/CMakeCache.txt; then
    echo "$package was not taken from $prefix"
    exit 1
  fi
done
cmake --build $tree
ctest --test-dir $tree --output-on-failure --no-tests=error
