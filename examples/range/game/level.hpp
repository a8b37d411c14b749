// The range's collision shapes. The page draws exactly these.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "aimstep/interaction/interactable.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::range {

using Scene = ReferenceScene<float, 96>;

/// What a shape is, which decides how it is drawn.
enum class Look : std::uint8_t {
  ground,
  concrete,
  deck,
  cover,
  container,
  post,
  pattern_wall,
  terminal,
  target,
  drone,
};

constexpr auto enum_names(Look /*tag*/) {
  return std::array{"ground", "concrete",     "deck",     "cover",  "container",
                    "post",   "pattern_wall", "terminal", "target", "drone"};
}

/// A place that the player can be sent to.
struct Station {
  const char* name;
  Vec3<float> feet;
  Real<float> yaw_deg;
};

inline const std::array<Station, 7> stations{{{"Firing line", {0, 0, 0}, 0},
                                              {"Pattern wall", {-9.5, 6, 0}, 0},
                                              {"Cover", {4.5, 2, 0}, 0},
                                              {"Ramp", {13, -9, 0}, 0},
                                              {"Steps", {6, 1, 0}, 90},
                                              {"Tunnel", {-13, -7, 0}, 0},
                                              {"Terminal", {-5.2, 1.2, 0}, 0}}};

/// Indexed by `InteractionStep::description`.
inline constexpr std::array terminal_texts{"Wake the terminal", "Hold to authorise",
                                           "Clearing the wall and the score"};

class Level {
 public:
  Level();

  /// It depends on the tick alone, so there is nothing here to rewind.
  Scene at(Tick tick) const;

  Look look_of(EntityId id) const { return id <= looks_.size() ? looks_[id - 1] : Look::drone; }
  Interactable<float> terminal() const;

 private:
  EntityId add_block(Look look, const Vec3<float>& base, const Vec3<float>& size,
                     std::uint32_t layers = layer::environment);
  void add_enclosure();
  void add_course();
  void add_targets();

  Scene still_;
  std::vector<Look> looks_;
  EntityId terminal_ = no_entity;
};

}  // namespace aimstep::range
