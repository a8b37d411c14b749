// A client's two copies of the match. The base follows the snapshots, and is checked against each.
// The prediction runs ahead, and is played again from the base when that has been put right.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/core/copy_state.hpp"
#include "aimstep/net/client_parts.hpp"
#include "aimstep/net/detail/seen_scene.hpp"

namespace aimstep::detail {

/// A round must know what it has met, to pass through it or glance off as it will on the server.
template <class T, class Size>
void place_puppets(MatchState<T, Size>& match, const NetFrame<T, Size>& frame, std::size_t own) {
  const auto dress = [](MatchBody<T>& body, const BodyPose& pose) {
    body.present = pose.present();
    body.invulnerable = true;
    body.team = pose.build.team;
    body.kind = pose.build.kind;
  };
  match.players.resize(std::max<std::size_t>(frame.players.size(), own + 1));
  for (std::size_t slot = 0; slot < match.players.size(); ++slot) {
    if (slot == own) continue;
    MatchPlayer<T>& player = match.players[slot];
    dress(player.body, slot < frame.players.size() ? frame.players[slot] : BodyPose{});
    player.joined = player.waiting = player.body.present;
  }
  match.targets.resize(frame.targets.size());
  for (std::size_t i = 0; i < frame.targets.size(); ++i)
    dress(match.targets[i].body, frame.targets[i]);
}

/// Its directions come from the server's own count of draws, so it cannot be predicted.
template <class Pool>
void drop_shrapnel(Pool& projectiles) {
  projectiles.erase_if([&](std::size_t i) {
    const auto passage = projectiles.get(i).passage;
    return passage.passed == nobody && passage.ricochets == 0;
  });
}

template <class Game, class Size, class World>
class Predictor {
  using T = ScalarOf<Game>;
  using Match = typename MatchParts<Game, Size>::State;

 public:
  Predictor(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config, World& world,
            ClientOutput<Game, Size>& out)
      : client_(client), config_(config), world_(world), out_(out) {}

  /// Brings the base to the newest snapshot, and corrects the prediction if the two differ.
  void reconcile() {
    const std::int64_t number = client_.wire.newest_frame;
    const std::int64_t tick = number * config_.snapshot_interval();
    const bool playing = client_.status == ClientStatus::playing;
    const bool reached = playing && tick <= client_.match.tick;
    while (reached && own_.base.tick < tick) play(own_.base, own_.base_controls);

    const OwnerState<Game>* truth = client_.wire.states.find(number);
    const bool agrees = reached && confirm_base(truth);
    own_.in_doubt = !agrees && truth == nullptr;
    if (own_.in_doubt && !reached) return;
    if (!reached) restart_base(tick);
    const bool corrected = !agrees && truth != nullptr;
    if (corrected) truth->put_in(own_.base, client_.slot, own_.base_controls);
    if (take_scenery(client_.wire.frames.find(number)->scenery) || corrected) replay();

    own_.ledger.forget_before(tick, rate_);
    out_.corrected = corrected && playing;
    client_.corrections += out_.corrected ? 1 : 0;
    client_.status = ClientStatus::playing;
  }

  /// The next tick, with the command that it has, if any.
  void predict() {
    play(client_.match, own_.controls);
    const MatchOutput<T, Size>& tick = out_.scratch.tick;
    tick.for_each_event([&](const Event<T>& event) {
      if (event.owner == player_id(client_.slot) && own_.ledger.is_new(event, rate_))
        push_or_report(out_.events, event, out_.faults);
    });
    own_.ledger.close_tick();
    out_.faults |= tick.faults;
    if (client_.slot < tick.players.size()) out_.self = tick.players[client_.slot];
    if (client_.match.tick % config_.snapshot_interval() == 0) {
      own_.forecast =
          forecast_of(whole_hash(OwnerState<Game>::of(client_.match, client_.slot, own_.controls)));
    }
  }

  /// Makes the next tick's command, and predicts that tick.
  void command(typename PartsOf<Game>::Input input) {
    const std::int64_t tick = client_.match.tick;
    const FrameSpan nearest = span_around(own_.view.tick, config_.snapshot_interval());
    const WireView view{static_cast<std::uint16_t>(
                            std::clamp<std::int64_t>(tick - nearest.tick, 0, most_ticks_behind)),
                        static_cast<std::uint8_t>(nearest.from - own_.view.from),
                        static_cast<std::uint8_t>(own_.view.to - nearest.to)};
    const bool steered = input.aim_at.active && steer(input, view);

    NetCommand<Game>& made =
        own_.commands.place(tick) = {quantised<T>(input, own_.look, own_.look_owed)};
    made.wire.view = view;
    if constexpr (PartsOf<Game>::extended) made.own = input.own;
    own_.look = made.wire.look;
    own_.has_commanded = true;
    predict();

    const CharacterOutput<T>& self = out_.self.character;
    if (!steered || !out_.self.stepped) {
      own_.aim_at = {};
    } else {
      own_.aim_at.last_view =
          last_view_of(self, self.shoulder - self.walk.position, seconds_of<T>(1, rate_));
    }
  }

 private:
  /// Calls `use(scene)`.
  template <class Use>
  void in_view(Match& match, const FrameSpan& span, const Use& use) {
    const Sight<T, Size> sight(client_.wire.frames, span, match.tick, config_);
    const auto sight_of = [&](EntityId /*asker*/) { return std::optional(sight); };
    const auto lives = [](EntityId /*id*/, std::uint8_t /*life*/) { return true; };
    if (sight.known()) place_puppets<T, Size>(match, sight.first_frame(), client_.slot);
    MatchOrders<T, Size>& orders = out_.scratch.input.orders;
    renew(orders);
    with_seen_scene<T, Size>(match, config_.match, world_, orders, {&sight_of, &lives}, use);
  }

  void play(Match& match, Controls<T>& controls) {
    const std::int64_t tick = match.tick;
    const NetCommand<Game>* given = own_.commands.find(tick);
    auto& input = out_.scratch.input;
    input.players[client_.slot] = controls.effects;
    give_command(match, config_, client_.slot, given, controls.look, input);
    const FrameSpan span =
        given != nullptr ? span_of(given->wire.view, tick, config_.snapshot_interval()) : own_.view;
    in_view(match, span, [&](SeenScene<T, Size>& scene) {
      step(match, config_.match, input, scene, out_.scratch.tick);
    });
    drop_shrapnel(match.shared.projectiles);
    match.tick = tick + 1;
  }

  /// Turns `aim_at` into a look, which is all that is sent.
  bool steer(CharacterInput<T>& input, const WireView& view) {
    Match& match = client_.match;
    const MatchPlayer<T>& player = match.players[client_.slot];
    const CharacterConfig<T>& character = config_.match.kits[player.body.kind].character;
    const Tick tick = next_tick<T, Size>(match, config_.match);
    CharacterInput<T> asked = own_.controls.effects;
    copy_namesakes(command_of(input), asked);
    asked.aim_at = input.aim_at;
    if (!player.body.present || !admit_tick(character, asked, tick)) return false;

    CharacterState<T> state = player.character;
    state.aim_at = own_.aim_at;
    CharacterOutput<T> unused;
    CharacterTurn<T> turn(state, character, asked, tick, unused);
    in_view(match, span_of(view, tick.index, config_.snapshot_interval()),
            [&](SeenScene<T, Size>& scene) {
              scene.ask_for(state.id);
              CharacterStages::steer(turn, scene);
            });
    own_.aim_at = state.aim_at;
    input.look = asked.look;
    input.assisted = false;
    return true;
  }

  /// If the base is right, it may be the base of a later delta.
  bool confirm_base(const OwnerState<Game>* truth) {
    auto& wire = client_.wire;
    const auto state = OwnerState<Game>::of(own_.base, client_.slot, own_.base_controls);
    const std::uint64_t hash = whole_hash(state);
    if (truth != nullptr) return hash == whole_hash(*truth);
    if (static_cast<std::uint32_t>(hash) != wire.newest.hash) return false;
    wire.states.place(wire.agreed = wire.newest_frame) = state;
    return true;
  }

  void restart_base(std::int64_t tick) {
    own_.base.tick = tick;
    own_.base.shared.projectiles.clear();
    own_.base.shared.spray.clear();
    own_.base.shared.missiles.missiles.clear();
    own_.base.shared.arcs.arcs.clear();
  }

  /// False if the base had it already.
  bool take_scenery(const NetScenery<T, Size>& scenery) {
    if (same_bits(scenery, NetScenery<T, Size>::of(own_.base))) return false;
    scenery.put_in(own_.base);
    return true;
  }

  /// What is drawn stays where it was, unless the character is now somewhere else altogether.
  void replay() {
    constexpr int longest_smoothed = 3;  // m
    Match& match = client_.match;
    const bool playing = client_.status == ClientStatus::playing;
    const CharacterState<T> before =
        playing ? match.players[client_.slot].character : CharacterState<T>{};
    const std::int64_t end = playing ? match.tick : 0;
    copy_state(match, own_.base);
    own_.controls = own_.base_controls;
    own_.ledger.reopen(match.tick, rate_);
    while (match.tick < end) predict();

    const CharacterState<T>& after = match.players[client_.slot].character;
    own_.display_offset += before.walk.position - after.walk.position;
    own_.display_turn = {wrap(own_.display_turn.x + before.yaw - after.yaw),
                         own_.display_turn.y + before.pitch - after.pitch};
    if (!playing || before.seed != after.seed || length(own_.display_offset) > longest_smoothed) {
      own_.display_offset = {};
      own_.display_turn = {};
    }
  }

  ClientState<Game, Size>& client_;
  const NetConfig<Game, Size>& config_;
  World& world_;
  ClientOutput<Game, Size>& out_;
  Prediction<Game, Size>& own_ = client_.prediction;
  std::int32_t rate_ = config_.match.tick_rate;
};

}  // namespace aimstep::detail
