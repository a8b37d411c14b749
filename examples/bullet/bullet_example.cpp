// A character in a Bullet world walks away from a wall that crowds its camera, shoots the balls
// that roll past, and dives. The run is recorded, and `aimstep replay` needs no Bullet to repeat
// it. usage: aimstep_bullet_example [RECORDING]
#include <fmt/format.h>

#include <fstream>
#include <set>
#include <string>

#include "aimstep/character/driver.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/replay/recording.hpp"
#include "yard.hpp"

namespace {

using namespace aimstep;

/// What the player does in the frame at this time.
CharacterInput<> controls_at(double time) {
  CharacterInput<> input;
  if (time >= 0.5 && time < 2.5) input.move = {0, 1};
  if (time >= 2.5 && time < 2.6) input.look = {0, -0.004};
  input.aim = time >= 2.5 && time < 6.5;
  input.fire = time >= 3 && time < 6.5 && static_cast<int>(time * 10) % 2 == 0;
  if (time >= 7 && time < 7.3) input.move = {1, 0};
  input.dive = time >= 7.2 && time < 7.3;
  return input;
}

/// What the run must show.
struct Findings {
  bool camera_blocked = false;
  bool camera_in_wall = false;
  bool fell_through = false;
  bool landed_from_dive = false;
  std::set<EntityId> moving_balls_hit;
  Faults faults;
  Vec3<> feet;
  Stance stance = Stance::stand;

  void note(const SimulationOutput<>& out) {
    const CharacterOutput<>& character = out.character;
    feet = character.walk.position;
    stance = character.posture.stance.stance;
    camera_blocked |=
        character.camera.blocked && character.camera.free_position.y < Yard::wall_face;
    camera_in_wall |= character.displayed_camera.y < Yard::wall_face;
    fell_through |= feet.z < -0.001;
    landed_from_dive |= character.posture.dive.began_landing;
    faults |= out.faults();
  }

  bool report() const {
    bool all = true;
    const auto claim = [&](bool holds, const std::string& what) {
      fmt::print("{} {}\n", holds ? "ok    " : "FAILED", what);
      all &= holds;
    };
    claim(camera_blocked && !camera_in_wall, "the camera met the wall, and stayed out of it");
    claim(feet.y > 5 && !fell_through, fmt::format("walked {:.1f} m on the floor", feet.y.raw()));
    claim(moving_balls_hit.size() == 3,
          fmt::format("hit {} moving balls", moving_balls_hit.size()));
    claim(landed_from_dive && stance == Stance::prone && feet.x > 2,
          fmt::format("dived {:.1f} m to the right, and lies prone", feet.x.raw()));
    claim(!faults, "no step had a fault");
    return all;
  }
};

btVector3 bullet_vector(const Vec3<>& v) {
  return {v.x, v.y, v.z};
}

class Game {
 public:
  Game() { config_.character.weapons = {presets::weapon("assault_rifle")}; }

  void frame(double seconds, const CharacterInput<>& controls) {
    driver_.advance(seconds, controls, [&](const CharacterInput<>& input) { tick(input); });
  }

  const Findings& findings() const { return findings_; }
  const Recorder<>& recorder() const { return recorder_; }
  std::uint64_t hash() const { return state_hash(state_); }

 private:
  void tick(const CharacterInput<>& input) {
    yard_.world.stepSimulation(seconds_of<btScalar>(1, config_.tick_rate), 0);
    yard_.world.updateAabbs();
    const SimulationOutput<> out = recorder_.step(state_, config_, input, scene_);
    out.for_each_event([&](const Event<>& event) {
      if (event.kind == EventKind::hit && (event.layers & layer::target) != 0) push(event);
    });
    findings_.note(out);
  }

  /// The library reports a hit; what it does to the world is the game's to decide.
  void push(const Event<>& hit) {
    btRigidBody& ball = yard_.body(hit.entity);
    if (ball.getLinearVelocity().length() > 1) findings_.moving_balls_hit.insert(hit.entity);
    ball.activate();
    ball.applyImpulse(bullet_vector(hit.vector * -4),
                      bullet_vector(hit.position) - ball.getCenterOfMassPosition());
  }

  Yard yard_;
  BulletScene<> scene_{yard_.world};
  SimulationConfig<> config_;
  SimulationState<> state_;
  FrameDriver<> driver_;
  Recorder<> recorder_;
  Findings findings_;
};

bool write_file(const char* path, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()),
             static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file.good();
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int frame_rate = 144;
  Game game;
  for (int frame = 0; frame < 10 * frame_rate; ++frame) {
    game.frame(1.0 / frame_rate, controls_at(static_cast<double>(frame) / frame_rate));
  }

  const bool as_intended = game.findings().report();
  const Bytes recording = game.recorder().save();
  fmt::print("recorded {} ticks in {} bytes\nfinal hash {:016x}\n", game.recorder().ticks(),
             recording.size(), game.hash());
  if (argc > 1 && !write_file(argv[1], recording)) {
    fmt::print(stderr, "cannot write {}\n", argv[1]);
    return 2;
  }
  return as_intended ? 0 : 1;
}
