// usage: aimstep_posed_soak TICKS SEED [LEVEL...]
//
// Plays a posed character at random in each level for that many ticks, and judges its joints, its
// gun, its camera and its states on every one. With no file it takes a course with platforms.
// Exits with 1 if a bound was broken, or if too little was put to the test.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>

#include "aimstep/presets/characters.hpp"
#include "camera/camera_watch.hpp"
#include "levels/course.hpp"
#include "levels/soak_program.hpp"
#include "support/pose_judge.hpp"

namespace aimstep::test::posed_soak {

constexpr std::int64_t ticks_of_play = 600;
constexpr std::int64_t ticks_of_a_life = ticks_of_play + 150;  // it ends with the controls let go
constexpr double longest_joint_step = 0.5;  // m, and as much again as the body went in that tick
constexpr double brisk_joint_step = 0.25;   // m: at most one tick in 500 may have a longer one
constexpr int longest_lost_camera = 46;     // ticks

/// A state that must end, and how many ticks it may last.
struct Spell {
  const char* name;
  int limit;
  bool (*holds)(const CharacterOutput<>& out);
  int ticks = 0;
  int longest = 0;
};

std::array<Spell, 6> spells() {
  using Out = const CharacterOutput<>&;
  return {{{"dive", 650, [](Out out) { return out.posture.dive.phase != DivePhase::none; }},
           {"change of stance", 150, [](Out out) { return out.posture.stance.in_transition; }},
           {"climb", 150, [](Out out) { return out.climb.move.playing; }},
           {"slide", 90, [](Out out) { return out.slide.move.playing; }},
           {"hang in the air", 60,
            [](Out out) {
              return !out.walk.grounded && !out.walk.crushed && length(out.walk.velocity) < 0.05;
            }},
           {"wedged pose", 30, [](Out out) { return out.body_fit.wedged && !out.walk.crushed; }}}};
}

class Soak {
 public:
  Soak(const Level& level, bool with_platforms, std::uint64_t seed)
      : area_(level), scene_(level, moving_), with_platforms_(with_platforms), seed_(seed) {}

  /// Lives take turns: the default character and the soldier, each upright and each mostly down.
  void live(std::int64_t life) {
    random_ = {detail::mix_bits(seed_ * 1'000'003 + static_cast<std::uint64_t>(life))};
    begin(life);
    for (std::int64_t age = 0;
         age < ticks_of_a_life && !area_.is_below(state_->character.walk.position); ++age) {
      wander(input_, random_);
      if (life % 4 >= 2) stay_down();
      if (age >= ticks_of_play) input_ = {};
      if (with_platforms_) place_platforms(moving_, next_tick(*state_, config_));
      judge(step(*state_, config_, input_, scene_, animator_.posing(skeleton_)).character);
    }
  }

  bool report(const std::string& name) const {
    fmt::print("{}: {} ticks; {} down, {} fitted, {} climbing, {} carried, {} crushed\n", name,
               ticks_, down_, fitted_, climbing_, carried_, crushed_);
    fmt::print("  joints: longest step {:.2f} m less the body's own; {} ticks over {} m\n",
               joint_step_, brisk_, brisk_joint_step);
    fmt::print(
        "  camera: {} times in a wall, {:.3f} m over its bound, {} cuts, lost for {} ticks\n",
        camera_.in_wall, std::max(camera_.excess, 0.0), camera_.cuts, camera_.longest_lost);
    for (const Spell& spell : spells_)
      fmt::print("  longest {}: {} ticks\n", spell.name, spell.longest);
    fmt::print("  {} faults\n", faults_);
    return faults_ == 0 && brisk_ <= ticks_ / 500 && camera_.in_wall == 0 &&
           camera_.excess < 0.005 && camera_.longest_lost <= longest_lost_camera &&
           down_ > ticks_ / 10 && fitted_ > ticks_ / 20;
  }

 private:
  void begin(std::int64_t life) {
    config_.character = life % 2 == 1 ? presets::character("soldier") : CharacterConfig<>{};
    config_.character.weapons = {presets::weapon("assault_rifle")};
    state_->tick = life * ticks_of_a_life;
    state_->character = {};
    if (with_platforms_) place_platforms(moving_, next_tick(*state_, config_));
    Vec3<> center;
    do {
      center = area_.standing_place(random_) + Vec3<>{0, 0, 0.9};
    } while (scene_.sweep({center, center, {}, 0.42, 0.89}).hit);
    state_->character.walk.position = center - Vec3<>{0, 0, 0.9};
    input_ = {};
    animator_ = {};
    poses_.forget();
    camera_.restart();
    for (Spell& spell : spells_) spell.ticks = 0;
  }

  void stay_down() {
    if (input_.stance == StanceRequest::stand && draw(random_) < 0.85)
      input_.stance = StanceRequest::prone;
    input_.dive |= draw(random_) < 0.004;
  }

  void require(bool holds, const char* what, const CharacterOutput<>& out) {
    if (holds || ++faults_ > 10) return;
    fmt::print("tick {}, at {:.2f}: {}\n", state_->tick - 1, out.walk.position, what);
  }

  void judge(const CharacterOutput<>& out) {
    ++ticks_;
    down_ += out.posture.stance.lowered > 0 ? 1 : 0;
    fitted_ += out.body_fit.moved ? 1 : 0;
    climbing_ += out.climb.move.playing ? 1 : 0;
    carried_ += length(out.walk.carried) > 0 ? 1 : 0;
    crushed_ += out.walk.crushed ? 1 : 0;
    require(!out.faults && out.posed && !out.walk.stuck, "a fault, or stuck", out);
    for (Spell& spell : spells_) {
      spell.ticks = spell.holds(out) ? spell.ticks + 1 : 0;
      spell.longest = std::max(spell.longest, spell.ticks);
      require(spell.ticks != spell.limit, spell.name, out);
    }

    // A crushed capsule is itself inside something, and has no clear place for a joint or a camera.
    if (out.walk.crushed) {
      poses_.forget();
      camera_.restart();
      return;
    }
    camera_.see(out, scene_);
    const PoseVerdict pose = poses_.judge(scene_, skeleton_, animator_.pose.data(), out);
    const double jump =
        pose.joint_step - std::max<double>(distance(feet_, out.walk.position), went_);
    require(pose.buried_joint < 0, "a joint is in a wall", out);
    require(!pose.buried_gun, "the gun is in a wall", out);
    require(jump <= longest_joint_step, "a joint jumped", out);
    joint_step_ = std::max(joint_step_, jump);
    brisk_ += jump > brisk_joint_step ? 1 : 0;
    went_ = length(out.walk.velocity) / 60;
    feet_ = out.walk.position;
  }

  const LevelArea area_;
  MovingColliders<> moving_;
  LevelScene<> scene_;
  bool with_platforms_;
  std::uint64_t seed_;
  Random random_;
  SimulationConfig<> config_;
  std::unique_ptr<SimulationState<>> state_ = std::make_unique<SimulationState<>>();
  CharacterInput<> input_;
  const Skeleton<> skeleton_ = humanoid_skeleton<float>();
  HumanoidAnimator<> animator_;

  PoseJudge<float> poses_;
  camera_watch::Watch<> camera_;
  std::array<Spell, 6> spells_ = spells();
  Vec3<> feet_;
  double went_ = 0;  ///< in the last tick: a body that is stopped dead throws its limbs on
  double joint_step_ = 0;
  std::int64_t ticks_ = 0;
  std::int64_t down_ = 0;
  std::int64_t fitted_ = 0;
  std::int64_t climbing_ = 0;
  std::int64_t carried_ = 0;
  std::int64_t crushed_ = 0;
  std::int64_t brisk_ = 0;
  std::int64_t faults_ = 0;
};

bool play(const std::string& name, const Level& level, std::int64_t ticks, std::uint64_t seed) {
  const auto soak = std::make_unique<Soak>(level, name == generated_name, seed);
  for (std::int64_t life = 0; life * ticks_of_a_life < ticks; ++life) soak->live(life);
  return soak->report(name);
}

}  // namespace aimstep::test::posed_soak

int main(int argc, char** argv) {
  using namespace aimstep::test;
  return run_soak({argv, argv + argc}, course_level, posed_soak::play);
}
