// Gives the character a first-person camera, a ricochet and a dash. Then it plays them under the
// sync test, records the play and replays it.
#include <aimstep/aimstep.hpp>
#include <aimstep/interop/fmt.hpp>
#include <cstdint>
#include <memory>

#include "dash.hpp"
#include "ricochet.hpp"

namespace {

using aimstep::CharacterTurn;

struct Scout : aimstep::Extension<game::DashConfig, game::DashState, game::DashInput> {
  template <class Scene>
  void move(CharacterTurn<>& turn, Scene& scene) {
    const auto dash = step(state, config, input, turn.state.yaw, turn.tick);
    if (dash.playing) turn.input.scripted = dash;
    CharacterStages::move(turn, scene);
  }

  template <class Scene>
  void view(CharacterTurn<>& turn, Scene& /*scene*/) {
    turn.set_view(turn.out.walk.position + turn.body.head, turn.out.aim.ready ? 50 : 75);
  }

  template <class Scene, class Shared>
  void fire(CharacterTurn<>& turn, Scene& scene, Shared& shared) {
    fire_weapon(turn, scene, shared, game::Ricochet{});
  }
};

using Config = aimstep::ExtendedConfig<Scout>;
using State = aimstep::ExtendedState<Scout>;
using Input = aimstep::ExtendedInput<Scout>;

/// It holds the dash for two seconds, then turns 45 degrees toward the wall and fires.
Input script(std::int64_t tick) {
  Input input;
  input.own.dash = tick < 120;
  if (tick == 120) input.look.x = aimstep::radians(aimstep::Real<float>(45));
  input.aim = tick >= 120;
  input.fire = tick >= 210;
  return input;
}

bool report(bool holds, const char* claim) {
  fmt::print("{}: {}\n", holds ? "yes" : "NO", claim);
  return holds;
}

}  // namespace

int main() {
  Config config;
  config.character.weapons = {aimstep::presets::weapon("assault_rifle")};
  config.character.weapons[0].own_path = game::Ricochet::number;

  aimstep::ReferenceScene<> scene;
  scene.add_plane({}, {0, 0, 1});
  scene.add_box({6, 10, 3}, {1, 20, 3});
  const aimstep::EntityId target = scene.add_sphere({0, 16, 1.7}, 1);  // hit only off the wall

  const auto tested = std::make_unique<State>();
  const auto sync = std::make_unique<aimstep::SyncTest<State, Input>>();
  const auto advance = [&](State& state, const Input& input, std::int64_t /*tick*/) {
    step(state, config, input, scene);
  };
  State state;
  aimstep::Recorder<Scout> recorder;
  bool in_sync = true;
  bool first_person = true;
  int bank_shots = 0;
  for (std::int64_t tick = 0; tick < 240; ++tick) {
    in_sync &= !sync->step(*tested, script(tick), advance);
    const auto out = recorder.step(state, config, script(tick), scene);
    first_person &= distance(out.character.displayed_camera, out.character.head) < 0.001;
    out.for_each_event([&](const aimstep::Event<>& event) {
      if (event.kind == aimstep::EventKind::hit && event.entity == target) ++bank_shots;
    });
  }
  const aimstep::Bytes file = recorder.save();
  const aimstep::ReplayResult replayed = aimstep::replay<Scout>(file.data(), file.size());

  bool all = report(first_person, "the view is from the head");
  all &= report(abs(state.character.walk.position.y - 6) < 0.001, "two dashes of 3 m");
  all &= report(bank_shots == 6, "six shots bounced into the target");
  all &= report(in_sync && state_hash(*tested) == state_hash(state), "the sync test passed");
  all &= report(replayed && replayed.hash == state_hash(state), "the replay gave the same hash");
  return all ? 0 : 1;
}
