// The golden match: a soldier for each firing path and a sentry, who fight, die and come back.
#pragma once

#include <memory>

#include "aimstep/match/match.hpp"
#include "aimstep/presets/match.hpp"
#include "golden/trace.hpp"

namespace aimstep::test {

template <class T>
class GoldenMatch {
 public:
  GoldenMatch() {
    config_.tick_rate = 30;
    config_.kits = {presets::kit<T>("soldier"), presets::kit<T>("sentry")};
    config_.kits[0].health.zones[0].health = 500;  // long enough for a beam and a flame to start
    config_.target_kinds = {{{{{400, 100, 40}}}}};
    config_.rules.respawns = true;
    config_.rules.respawn_delay = 0.5;
    config_.hazards.explosions = {{1, 2, 6, 9, 120, 3, {0, 0, 40}, 12, 5}};
    config_.hazards.others = {
        {RoundUse::explosion, 0, {5, {30, 10, {3, 3, 2, 0}}, 0.25, 1, 60, 10}, {30}}};
    scene_.add_plane({}, Vec3<T>::up());
    scene_.add_box({0, 16, 1.5}, {12, 0.2, 1.5}, 0.1);
    state_.seed = 11;
    for (int i = 0; i < 6; ++i) {
      const auto team = static_cast<std::uint8_t>(1 + i % 2);
      join(state_, config_,
           {{{Real<T>(i) * 0.7, i == 5 ? 3 : i % 2 * 11, 0}, Real<T>(i % 2) * pi, team}});
    }
    join(state_, config_, {{{14, 5, 0}, 0, 1}, 1});
    add_target(state_, config_, {{-3, 8, 1}, 0, 0, {1.5, 0, 0}});
    add_target(state_, config_, {{6, 5, 1}});
  }

  std::string trace() {
    std::string text;
    for (int tick = 0; tick < 150; ++tick) {
      choose_input(tick);
      step(state_, config_, input_, scene_, out_);
      const TraceRow row = describe(tick);
      if (tick == 0) text = row.names + "\n";
      text += row.cells + "\n";
    }
    return text;
  }

 private:
  using Size = MatchSize<7, 2, 256, 256, 16, 1, 2, 256>;

  void choose_input(int tick) {
    const std::array foes{tick < 60 ? target_id(0) : player_id(1),
                          player_id(0),
                          player_id(3),
                          player_id(2),
                          player_id(3),
                          target_id(1)};
    for (std::size_t slot = 0; slot < every_path.size(); ++slot) {
      CharacterInput<T>& input = input_.players[slot];
      const auto phase = static_cast<int>(slot);
      input.weapon = static_cast<std::uint8_t>(*presets::weapon_index(every_path[slot]));
      input.aim = true;
      input.aim_at = {true, foes[slot]};
      input.fire = tick > 20 && (tick + 5 * phase) % 45 != 0;
      input.move = {(tick / 25 + phase) % 3 - 1, 0};
      input.dive = tick == 50 + 15 * phase;
      input.reload = tick == 100;
    }
    input_.orders.blasts.clear();
    if (tick == 12) input_.orders.blasts = {{1, {-1, 6, 0.3}}};
  }

  TraceRow describe(int tick) {
    for (const MatchEvent<T>& event : out_.events) {
      events_ = detail::mix_bits(events_ + state_hash(event));
      damage_ += event.to_main;
      deaths_ += event.kind == MatchEventKind::died ? 1 : 0;
      blasts_ += event.kind == MatchEventKind::explosion ? 1 : 0;
      sources_ |= event.dealt > 0 ? 1U << static_cast<unsigned>(event.source) : 0U;
    }
    TraceRow row;
    row.add("tick", std::to_string(tick));
    row.add("position_x", state_.players[0].body.position.x);
    row.add("damage", std::to_string(damage_));
    row.add("deaths", std::to_string(deaths_));
    row.add("explosions", std::to_string(blasts_));
    row.add("sources", hex(sources_, 3));
    row.add("faults", out_.faults ? "1" : "0");
    for (std::size_t slot = 0; slot < state_.players.size(); ++slot) {
      row.add("player_" + std::to_string(slot), hex(state_hash(state_.players[slot]), 3));
    }
    row.add_digests(state_.shared, simulation_version);
    row.add("events", hex(events_, 8));
    row.add("hash", hex(state_hash(state_)));
    return row;
  }

  MatchConfig<T, Size> config_;
  MatchState<T, Size> state_;
  MatchInput<T, Size> input_;
  MatchOutput<T, Size> out_;
  ReferenceScene<T> scene_;
  std::uint64_t events_ = 0;
  std::int64_t damage_ = 0;
  int deaths_ = 0;
  int blasts_ = 0;
  std::uint32_t sources_ = 0;  ///< a bit for each DamageSource that has wounded
};

template <class T>
std::string golden_match_trace() {
  return std::make_unique<GoldenMatch<T>>()->trace();
}

}  // namespace aimstep::test
