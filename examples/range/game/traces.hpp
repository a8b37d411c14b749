// What play leaves behind to be drawn. All of it is stamped with a tick, so a rewind can undo it.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "range/game/moment.hpp"

namespace aimstep::range {

enum class EffectKind : std::uint8_t { flash, tracer, impact, arc, exhaust, wake, dust, blast };

constexpr auto enum_names(EffectKind /*tag*/) {
  return std::array{"flash", "tracer", "impact", "arc", "exhaust", "wake", "dust", "blast"};
}

struct Effect {
  std::int64_t tick = 0;
  EffectKind kind = EffectKind::flash;
  FiringPath path = FiringPath::hitscan;
  Point position{};
  Point vector{};               ///< to its other end; for a flash or an impact, a direction
  EntityId entity = no_entity;  ///< that fired, or was struck
  std::uint32_t serial = 0;
};

/// What the player dealt to one zone, by one shot or in a quarter of a second of a beam or a flame.
struct DamageNumber {
  std::int64_t tick = 0;
  std::int64_t volley = 0;  ///< the tick at which that began
  EntityId victim = no_entity;
  const char* zone = "";
  Point position{};
  std::int32_t amount = 0;
};

struct Mark {
  std::int64_t tick = 0;
  FiringPath path = FiringPath::hitscan;
  Point position{};
  Point normal{};
  bool on_pattern_wall = false;
};

class Traces {
 public:
  static constexpr std::size_t most_marks = 4096;

  /// Call after each tick.
  void add(const Moment& moment, const News& news, const Site& site);

  void forget_from(std::int64_t tick);
  void forget_effects_before(std::int64_t tick);

  /// All are in order of tick.
  const std::deque<Effect>& effects() const { return effects_; }
  const std::deque<DamageNumber>& numbers() const { return numbers_; }
  const std::vector<Mark>& marks() const { return marks_; }

  /// It changes whenever marks are removed.
  std::uint32_t marks_edition() const { return marks_edition_; }

 private:
  void add_effect(Effect effect);
  void add_hit(const Event<float>& hit, std::int64_t tick, const Site& site);
  void add_number(const MatchEvent<float>& wound, const Moment& moment, const Site& site);
  void add_mark(const Mark& mark);

  std::deque<Effect> effects_;
  std::deque<DamageNumber> numbers_;
  std::vector<Mark> marks_;
  std::uint32_t marks_edition_ = 0;
  std::uint32_t serial_ = 0;
};

}  // namespace aimstep::range
