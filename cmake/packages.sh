# shellcheck shell=sh
# The Debian 12 packages behind each job, and how to install those that are missing.
# `command:package` is satisfied by that command, wherever it came from.

packages_for() {
  case $1 in
    base)
      echo c++:g++ cmake:cmake ninja:ninja-build libeigen3-dev libfmt-dev libtomlplusplus-dev \
        libutfcpp-dev nlohmann-json3-dev libtinyobjloader-dev libtinygltf-dev
      ;;
    demo) packages_for base && echo libcli11-dev ;;
    test) packages_for base && echo catch2 libmpfr-dev ;;
    long)
      packages_for test
      echo libcli11-dev libbullet-dev libenet-dev git:git pkg-config:pkg-config
      ;;
    python)
      packages_for base
      echo python3-dev python3-venv python3-setuptools python3-wheel python3-pybind11 \
        python3-numpy python3-scipy python3-pandas python3-matplotlib
      ;;
    bench) packages_for base && echo libbenchmark-dev libglm-dev libsleef-dev valgrind:valgrind git:git ;;
    wasm)
      echo clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 \
        libclang-rt-19-dev-wasm32 node:nodejs
      ;;
    range) packages_for demo && packages_for wasm && echo npm:npm ca-certificates ;;
    matrix)
      packages_for wasm
      echo g++:g++ clang++:clang g++-aarch64-linux-gnu g++-s390x-linux-gnu g++-riscv64-linux-gnu \
        g++-i686-linux-gnu g++-arm-linux-gnueabihf qemu-user g++-mingw-w64-x86-64-posix wine wine64
      ;;
  esac
}

is_installed() {
  case $1 in
    *:*) command -v "${1%:*}" > /dev/null ;;
    *) [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2> /dev/null)" = installed ] ;;
  esac
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages "package..."
install_packages() {
  missing=
  for package in $1; do
    is_installed "$package" || missing="$missing ${package#*:}"
  done
  [ -n "$missing" ] || return 0
  if ! command -v apt-get > /dev/null; then
    echo "There is no apt-get here. Going on without checking for (Debian's names):$missing"
    return 0
  fi
  if [ "$(id -u)" != 0 ] && ! command -v sudo > /dev/null; then
    echo "There is no sudo here. As root, run: apt-get install$missing" >&2
    return 1
  fi
  echo "Installing with apt-get:$missing"
  as_root apt-get -qq update || echo "Could not refresh every package list; trying anyway." >&2
  # shellcheck disable=SC2086 # a list of words
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=600 install -y --no-install-recommends $missing
}

# Debian has no Jolt. This puts conda-forge's in build/jolt, where cmake/jolt.cmake looks.
install_jolt() {
  [ ! -f build/jolt/include/Jolt/Jolt.h ] || return 0
  if ! command -v micromamba > /dev/null; then
    echo "There is no micromamba here to install Jolt with." >&2
    return 1
  fi
  echo "Installing with micromamba: jolt-physics"
  micromamba create -q -y -p "$PWD/build/jolt" -c conda-forge jolt-physics=5.5
}
