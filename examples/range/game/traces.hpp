// What play leaves behind to be drawn. All of it is stamped with a tick, so a rewind can undo it.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "range/game/level.hpp"

namespace aimstep::range {

enum class EffectKind : std::uint8_t { flash, tracer, impact, arc, exhaust, wake, dust };

constexpr auto enum_names(EffectKind /*tag*/) {
  return std::array{"flash", "tracer", "impact", "arc", "exhaust", "wake", "dust"};
}

struct Effect {
  std::int64_t tick = 0;
  EffectKind kind = EffectKind::flash;
  FiringPath path = FiringPath::hitscan;
  Vec3<float> position{};
  Vec3<float> vector{};  ///< to its other end; for a flash or an impact, a direction
  EntityId entity = no_entity;
  std::uint32_t serial = 0;
};

struct Mark {
  std::int64_t tick = 0;
  FiringPath path = FiringPath::hitscan;
  Vec3<float> position{};
  Vec3<float> normal{};
  bool on_pattern_wall = false;
};

class Traces {
 public:
  static constexpr std::size_t most_marks = 4096;

  /// Call after each tick, with the state that it left.
  void add(const SimulationState<float>& state, const SimulationOutput<float>& output,
           const Level& level);

  void forget_from(std::int64_t tick);
  void forget_effects_before(std::int64_t tick);

  /// Both are in order of tick.
  const std::deque<Effect>& effects() const { return effects_; }
  const std::vector<Mark>& marks() const { return marks_; }

  /// It changes whenever marks are removed.
  std::uint32_t marks_edition() const { return marks_edition_; }

 private:
  void add_effect(Effect effect);
  void add_hit(const Event<float>& hit, const Level& level);
  void add_mark(const Mark& mark);

  std::deque<Effect> effects_;
  std::vector<Mark> marks_;
  std::uint32_t marks_edition_ = 0;
  std::uint32_t serial_ = 0;
};

}  // namespace aimstep::range
