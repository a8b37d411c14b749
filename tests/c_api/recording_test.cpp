#include <fstream>
#include <iterator>
#include <stdexcept>

#include "aimstep/replay/detail/entries.hpp"
#include "c_api/match_session.hpp"
#include "c_api/rig.hpp"

namespace aimstep::test::c_recording {

Bytes recording_of(const CSession& s) {
  return bytes_from(s.handle, aimstep_get_recording_size, aimstep_save_recording);
}

struct Viewer : CSession {
  aimstep_replay_result result = blank<aimstep_replay_result>();
  std::vector<std::int64_t> ticks;
  int shots = 0;

  aimstep_status replay(const Bytes& file) {
    const auto watch = [](void* user, const aimstep_output* output) {
      Viewer& own = *static_cast<Viewer*>(user);
      own.ticks.push_back(output->tick);
      for (std::uint32_t i = 0; i < output->event_count; ++i) {
        auto event = blank<aimstep_event>();
        own.must(aimstep_get_event(own.handle, i, &event));
        own.shots += event.kind == AIMSTEP_EVENT_SHOT ? 1 : 0;
      }
      if (own.ticks.size() == 1) CHECK(aimstep_destroy(own.handle) == AIMSTEP_BUSY);
    };
    return aimstep_replay(handle, file.data(), count_of(file), watch, this, &result);
  }
};

TEST_CASE("C: a recording holds poses, the host's mover and settings, and skips a pause",
          "[c_api]") {
  CSession s;
  CRig rig;
  rig.skeleton.animate = [](void*, const aimstep_output* so_far, aimstep_transform* pose,
                            std::uint32_t) {
    pose[CRig::right_hand].position.z += static_cast<float>(so_far->tick) / 1024;
  };
  s.must(aimstep_set_skeleton(s.handle, &rig.skeleton));
  s.input.move.y = 1;
  s.run(5);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.must(aimstep_set_recording(s.handle, AIMSTEP_RECORDING_RUN));
  s.run(20);
  s.input.buttons = 0;
  s.must(aimstep_set_recording(s.handle, AIMSTEP_RECORDING_PAUSE));
  s.run(10);
  s.must(aimstep_set_recording(s.handle, AIMSTEP_RECORDING_RUN));
  s.set("tick_rate", 50);
  auto scene = blank<aimstep_scene>();
  scene.move = [](void*, const aimstep_move_request*, aimstep_move_result* result) {
    result->feet.x += 0.125F;
    result->below = 1;
  };
  s.must(aimstep_set_scene(s.handle, &scene));
  s.run(20);

  Viewer viewer;
  viewer.must(viewer.replay(recording_of(s)));
  CHECK((viewer.result.ticks == 40 && viewer.result.diverged_tick == -1));
  CHECK((viewer.ticks.at(0) == 5 && viewer.ticks.at(20) == 35));
  CHECK((viewer.shots == s.count("shot") && viewer.shots > 0));
  CHECK((viewer.result.hash == s.hash() && viewer.hash() == s.hash()));
  CHECK(viewer.setting("tick_rate") == 50);

  s.must(aimstep_set_recording(s.handle, AIMSTEP_RECORDING_DISCARD));
  s.run();
  viewer.must(viewer.replay(recording_of(s)));
  CHECK(viewer.result.ticks == 0);
  CHECK(aimstep_set_recording(s.handle, 3) == AIMSTEP_UNSUPPORTED);
}

TEST_CASE("C: a replay names the tick that differs, and refuses what it cannot use", "[c_api]") {
  CSession s;
  s.must(aimstep_set_recording(s.handle, AIMSTEP_RECORDING_RUN));
  s.run(10);
  const Bytes file = recording_of(s);
  Bytes body(file.begin() + detail::envelope_header_size,
             file.end() - detail::envelope_trailer_size);
  body.back() ^= 1U;  // in the last tick's hash

  Viewer viewer;
  CHECK(viewer.replay(detail::seal(detail::recording_file, body)) == AIMSTEP_BAD_VALUE);
  CHECK(viewer.error() == "it diverged at tick 9");
  CHECK((viewer.result.ticks == 9 && viewer.result.diverged_tick == 9));
  CHECK(viewer.replay({file.begin(), file.end() - 1}) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(viewer.replay(CMatch().recording()) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(viewer.error() == "it is a recording of a match, not of one character");

  const auto watch = [](void*, const aimstep_output*) { throw std::runtime_error("no"); };
  CHECK(aimstep_replay(viewer.handle, file.data(), count_of(file), watch, nullptr,
                       &viewer.result) == AIMSTEP_BAD_VALUE);
  CHECK(viewer.hash() == s.hash());
}

TEST_CASE("C: a recording by the first release replays", "[c_api]") {
  const std::string name = GENERATE("dive", "blocked", "spray");
  std::ifstream stream(AIMSTEP_SOURCE_DIR "/tests/released/1/runs/" + name + ".recording",
                       std::ios::binary);
  Viewer viewer;
  viewer.must(viewer.replay({std::istreambuf_iterator<char>(stream), {}}));
  CHECK((viewer.result.simulation_version == 1 && viewer.result.ticks > 0));
}

TEST_CASE("C: a match's replay shows its wounds, and can be played on from", "[c_api]") {
  CMatch m(3);
  const std::uint32_t red = m.join({});
  m.must(aimstep_match_set_recording(m.handle, AIMSTEP_RECORDING_RUN));
  m.run(5);
  m.shoot(red, m.join({0, 8, 0}));
  m.run(60);
  REQUIRE(!m.log.empty());
  const Bytes file = m.recording();

  CMatch viewer;
  viewer.set("kits[0].health.zones[0].health", 999);
  const auto watch = [](void* user, const aimstep_match_output* output) {
    CMatch& own = *static_cast<CMatch*>(user);
    CHECK(own.body(aimstep_player_id(0)).health == 125);
    CHECK(own.player(aimstep_player_id(0)).stepped == 1);
    for (std::uint32_t i = 0; i < output->event_count; ++i) {
      own.log.push_back(own.get<aimstep_match_event>(aimstep_match_get_event, i));
    }
    own.events.resize(own.events.size() + output->character_event_count);
  };
  auto result = blank<aimstep_replay_result>();
  viewer.must(
      aimstep_match_replay(viewer.handle, file.data(), count_of(file), watch, &viewer, &result));
  CHECK((result.ticks == 65 && result.hash == m.hash()));
  CHECK(viewer.events.size() == m.events.size());
  REQUIRE(viewer.log.size() == m.log.size());
  CHECK(viewer.log[0].to_main == m.log[0].to_main);

  viewer.inputs = m.inputs;
  viewer.run(10);
  m.run(10);
  CHECK(viewer.hash() == m.hash());
}

}  // namespace aimstep::test::c_recording
