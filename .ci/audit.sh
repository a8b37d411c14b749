#!/usr/bin/env bash
# No formula may bypass Real<T>. With AIMSTEP_AUDIT a Real does not convert to float, so libm and
# built-in operators cannot take one; clang-query then finds any that act on plain numbers.
set -euo pipefail
cd "$(dirname "$0")/.."

others=(-isystem /usr/include/eigen3 -isystem /usr/include/bullet -isystem build/jolt/include)
flags=(-std=c++17 -DAIMSTEP_AUDIT -Iinclude -Itests "${others[@]}")
query() { clang-query -f .ci/audit.query "$1" -- "${flags[@]}" 2>&1; }
fail() { printf '%s\n' "$@" && exit 1; }

# First, both halves must catch what they are there for.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/include/aimstep"
cat > "$scratch/include/aimstep/raw.cpp" << 'END'
#include <cmath>
template <class T> T sum(T a, T b) { return a + b; }
float instantiated() { return sum(1.0F, 2.0F); }
void scale(double& a, int n) { a *= n; }
void count(float& a) { ++a; }
bool less(float a, float b) { return a < b; }
float sine(float a) { return std::sin(a); }
END
report=$(query "$scratch/include/aimstep/raw.cpp")
grep -qx '5 matches.' <<< "$report" || fail "$report" "The query missed some of 5 planted operations."

cat > "$scratch/convert.cpp" << 'END'
#include "aimstep/core/real.hpp"
float leak(aimstep::Real<float> a) { return a; }
END
report=$(query "$scratch/convert.cpp" || true)
grep -q 'error: no viable conversion' <<< "$report" || fail "A Real converts under AIMSTEP_AUDIT."

printf '#include "%s"\n' aimstep/aimstep.hpp golden/golden_main.cpp \
  aimstep/io/{config,level,rig,skeleton_table,weapon_export}.hpp aimstep/interop/jolt.hpp \
  aimstep/locomotion/walk_conformance.hpp > "$scratch/library.cpp"
cat >> "$scratch/library.cpp" << 'END'
void instantiate(aimstep::JoltScene<>& scene) {
  run_conformance(scene), run_mesh_conformance(scene), run_seam_conformance(scene);
  run_walk_conformance(scene), run_moving_conformance(scene, [](auto&&...) {});
}
void instantiate(aimstep::NetConfig<>& config, aimstep::Level& level, aimstep::ServerState<>& server,
                 aimstep::ServerOutput<>& served, aimstep::ClientState<>& client,
                 aimstep::ClientOutput<>& out, aimstep::LinkState<>& link) {
  receive(server, config, 0, nullptr, 0), step(server, config, served.input, level, served);
  receive(client, config, nullptr, 0), step(client, config, {}, level, out);
  send(link, aimstep::LinkConfig<>{}, out.packet, {});
}
END
report=$(query "$scratch/library.cpp" || true)
[ "$report" = "0 matches." ] || fail "$report" "The library has arithmetic that bypasses Real."
echo "No built-in floating-point arithmetic outside the strict scalar and the lanes."

unreachable() { clang-query -f .ci/unreachable.query "$1" -- -std=c++17 -Iinclude "${others[@]}" 2>&1; }
cat > "$scratch/include/aimstep/early.cpp" << 'END'
template <bool B> int lone() { if constexpr (B) return 1; return 2; }
template <bool B> int last(int n) { if constexpr (B) { ++n; } else { return 1; } return n; }
template <bool B> int even() { if constexpr (B) { return 1; } else { return 2; } }
END
report=$(unreachable "$scratch/include/aimstep/early.cpp")
grep -qx '2 matches.' <<< "$report" || fail "$report" "The query did not find just the 2 early returns."

{ echo '#define AIMSTEP_IMPLEMENTATION' && find include -name '*.h*' -printf '#include "%P"\n' | sort; } > "$scratch/all.cpp"
report=$(unreachable "$scratch/all.cpp" || true)
[ "$report" = "0 matches." ] || fail "$report" "Give each of these an else that holds the rest."
echo "No code is unreachable after an if constexpr."
