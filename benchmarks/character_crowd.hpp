// The work that the character's figures time: people who strafe, turn, aim and hold the trigger.
//
// character_crowd.cpp is compiled four times. The three extra builds rename the namespace
// `aimstep`, or the linker would keep one copy of each template and all four would time the same
// code.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "aimstep/character/config.hpp"
#include "aimstep/character/shared.hpp"
#include "aimstep/character/state.hpp"
#include "aimstep/presets/humanoid.hpp"

/// What each build offers, in types that the renaming leaves alone.
struct CrowdBuild {
  /// A pass is one tick of `count` characters.
  void (*time_crowd)(benchmark::State& state, std::size_t count, bool posed);
  std::uintptr_t template_address;  ///< of one instance, to show that each build has its own
  bool defended;
  bool optimised;
};

namespace aimstep::bench {

CrowdBuild crowd_build();

/// What a crowd has in common. With `posed`, each tick also solves the humanoid's upper body.
class Drill {
 public:
  /// By then everyone has aimed and is firing.
  static constexpr std::int64_t settling_ticks = 60;

  explicit Drill(bool posed);

  /// A character that is ready for the tick `settling_ticks`. Throws if it has not fired.
  CharacterState<float> recruit(std::size_t number, SharedState<float>& shared);

  /// Throws if the tick is refused: it would be quick for the wrong reason.
  void tick(CharacterState<float>& state, SharedState<float>& shared, std::int64_t index);

 private:
  CharacterConfig<float> config_;
  Skeleton<float> skeleton_;
  HumanoidPose<float> source_ = humanoid_pose(HumanoidBlend<float>{});
  HumanoidPose<float> result_{};
};

inline constexpr std::size_t usual_crowd = 100;

class Crowd {
 public:
  Crowd(std::size_t count, bool posed) : drill_(posed) {
    for (std::size_t i = 0; i < count; ++i) people_.push_back(drill_.recruit(i, shared_));
  }

  void tick() {
    for (CharacterState<float>& person : people_) drill_.tick(person, shared_, now_);
    ++now_;
  }

 private:
  Drill drill_;
  SharedState<float> shared_;
  std::vector<CharacterState<float>> people_;
  std::int64_t now_ = Drill::settling_ticks;
};

}  // namespace aimstep::bench
