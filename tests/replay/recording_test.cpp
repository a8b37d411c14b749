#include "aimstep/replay/recording.hpp"

#include "aimstep/core/origin.hpp"
#include "aimstep/replay/replay.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::recording {

/// The reference scene behind an engine's own mover, which here ignores walls.
template <class T>
struct EngineScene : ReferenceScene<T> {
  bool own_mover = false;
  bool broken = false;

  MoveResult<T> move(const MoveRequest<T>& request) {
    if (own_mover) return {flat(request.position + request.displacement), true};
    return move_capsule(request, static_cast<ReferenceScene<T>&>(*this));
  }

  SceneHit<T> sweep(const Sweep<T>& query) const {
    return broken ? SceneHit<T>{true, false, not_a_number} : ReferenceScene<T>::sweep(query);
  }
};

template <class T>
struct Studio : Playground<T> {
  using Playground<T>::Playground;
  EngineScene<T> world;
  Recorder<T> recorder;
  std::vector<std::uint64_t> hashes;

  void record(int ticks) {
    static_cast<ReferenceScene<T>&>(world) = this->scene;
    for (int i = 0; i < ticks; ++i) {
      const auto posing = this->animator.posing(this->skeleton);
      if (recorder.step(this->state, this->config, this->input, world, posing).faults().bad_input) {
        continue;
      }
      hashes.push_back(state_hash(this->state));
    }
  }
};

template <class T>
ReplayResult replayed(const Bytes& bytes, std::vector<std::uint64_t>* hashes = nullptr) {
  return replay<T>(bytes.data(), bytes.size(), [&](const auto& state, const auto& /*out*/) {
    if (hashes != nullptr) hashes->push_back(state_hash(state));
  });
}

TEST_BOTH("a recording replays with no scene, through whatever the game did to it", "[replay]") {
  Studio<TestType> studio("missile_launcher");
  studio.carry("arc_thrower");
  studio.add_target();
  studio.input.fire = true;
  studio.record(50);
  const auto checkpoint = studio.state;

  studio.skeleton = humanoid_skeleton<TestType>();
  studio.input.move = {1, 0};
  studio.input.dive = true;
  studio.record(20);
  studio.state = checkpoint;
  studio.config.character.speeds.jog = 4;
  studio.world.own_mover = true;
  studio.record(10);
  shift_origin(studio.state, Vec3<TestType>{1, 0, 0});
  studio.world.broken = true;
  studio.record(3);
  studio.input.look.x = infinity;
  studio.record(3);

  const Bytes bytes = studio.recorder.save();
  std::vector<std::uint64_t> hashes;
  const ReplayResult result = replayed<TestType>(bytes, &hashes);
  CHECK(result);
  CHECK(result.ticks == 83);
  CHECK(result.hash == state_hash(studio.state));
  CHECK(hashes == studio.hashes);
  CHECK(is_double_recording(bytes.data(), bytes.size()) == std::is_same_v<TestType, double>);
}

TEST_CASE("recording changes no bit, and a replay names the tick where it diverges", "[replay]") {
  Studio<float> studio;
  Playground<float> plain;
  studio.input.fire = plain.input.fire = true;
  studio.input.move = plain.input.move = {0, 1};
  studio.record(30);
  plain.run(30);
  CHECK(difference(studio.state, plain.state).empty());

  const Bytes bytes = studio.recorder.save();
  Bytes body(bytes.begin() + 20, bytes.end() - 8);
  Bytes hash;
  detail::put_word(hash, studio.hashes[17], 8);
  *std::search(body.begin(), body.end(), hash.begin(), hash.end()) ^= 1U;
  const ReplayResult result = replayed<float>(detail::seal(detail::recording_file, body));
  CHECK_FALSE(result);
  CHECK(result.diverged_tick == 17);
  CHECK(result.hash == studio.hashes[16]);
}

TEST_CASE("a recording that cannot be used is refused before its first tick", "[replay]") {
  Studio<float> studio;
  studio.config.character.walk.gravity = -5;
  studio.record(1);
  Bytes bytes = studio.recorder.save();
  const auto reason = [](const ReplayResult& result) {
    return std::string(result.error && result.ticks == 0 ? result.error->reason.c_str() : "");
  };
  CHECK(reason(replayed<float>(bytes)).find("character.walk.gravity") == 0);
  CHECK(reason(replayed<double>(bytes)) == "it was recorded in the other precision");
  bytes[100] ^= 1U;
  CHECK(reason(replayed<float>(bytes)) == "it is corrupt: the checksum does not match");
  bytes.pop_back();
  CHECK(reason(replayed<float>(bytes)) == "it is truncated");
}

TEST_CASE("a replay stops at damaged state, and does not step it", "[replay]") {
  Studio<float> studio;
  studio.record(2);
  studio.state.character.firing.fire.next_shot.parts = 0;
  studio.record(2);
  const ReplayResult result = replayed<float>(studio.recorder.save());
  CHECK(result.ticks == 2);
  REQUIRE(result.error.has_value());
  CHECK(result.error->reason.view() == "character.firing.fire.next_shot.parts must be at least 1");
}

}  // namespace aimstep::test::recording
