// The range's collision shapes. The page draws exactly these.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "aimstep/interaction/interactable.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::range {

/// The reference scene, with boxes that say how they move.
class Scene : public ReferenceScene<float, 96> {
 public:
  static constexpr std::size_t platform_count = 2;

  struct Platform {
    EntityId id = no_entity;
    Vec3<float> center{};
    Vec3<float> velocity{};
    Vec3<float> spin{};
  };

  std::array<Platform, platform_count> platforms{};

  SceneHit<float> sweep(const Sweep<float>& query) const;
};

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
  wall,
  hazard,
  platform,
};

constexpr auto enum_names(Look /*tag*/) {
  return std::array{"ground", "concrete",     "deck",     "cover",  "container",
                    "post",   "pattern_wall", "terminal", "target", "drone",
                    "wall",   "hazard",       "platform"};
}

/// A place that the player can be sent to.
struct Station {
  const char* name;
  Vec3<float> feet;
  Real<float> yaw_deg;
};

inline const std::array<Station, 11> stations{{{"Firing line", {0, 0, 0}, 0},
                                               {"Pattern wall", {-9.5, 6, 0}, 0},
                                               {"Cover", {4.5, 2, 0}, 0},
                                               {"Ramp", {13, -9, 0}, 0},
                                               {"Steps", {6, 1, 0}, 90},
                                               {"Tunnel", {-13, -7, 0}, 0},
                                               {"Terminal", {-5.2, 1.2, 0}, 0},
                                               {"Doorway", {-19.5, 1, 0}, 0},
                                               {"Pole", {-21, 12, 0}, 0},
                                               {"Turning deck", {19.5, -7, 0.21}, 0},
                                               {"Lift", {19.5, 1, 0}, -90}}};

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
  void add_tight_places();

  Scene still_;
  std::vector<Look> looks_;
  EntityId terminal_ = no_entity;
};

}  // namespace aimstep::range
