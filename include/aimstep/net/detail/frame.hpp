// A frame is what every client is told of one tick. An owner's state is what one client predicts.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

#include "aimstep/core/detail/renew.hpp"
#include "aimstep/net/detail/command.hpp"
#include "aimstep/net/detail/pose_blend.hpp"

namespace aimstep::detail {

/// The latest items, by a number that counts up. A new one takes the place of that `Capacity`
/// before.
template <class Item, std::size_t Capacity>
class Ring {
 public:
  /// Null for one that it does not have.
  const Item* find(std::int64_t number) const {
    const std::size_t index = index_of(number);
    const bool kept = number >= 0 && index < entries_.size() && entries_[index].number == number;
    return kept ? &entries_[index].item : nullptr;
  }

  /// The place for that number, which may still hold an older item.
  Item& place(std::int64_t number) {
    const std::size_t index = index_of(number);
    if (index >= entries_.size()) entries_.resize(index + 1);
    entries_[index].number = number;
    return entries_[index].item;
  }

 private:
  struct Entry {
    std::int64_t number = -1;
    Item item{};
  };

  static std::size_t index_of(std::int64_t number) {
    return static_cast<std::size_t>(word_of(number) % Capacity);
  }

  BoundedArray<Entry, Capacity> entries_;
};

/// What a character's step meets, beside the level and the bodies. It is sent with every bit.
template <class T, class Size>
struct NetScenery {
  BoundedArray<MovingCollider<T>, Size::movers> movers{};
  Interactables<T, Size::few> interactables{};

  static NetScenery of(const MatchState<T, Size>& match) {
    NetScenery scenery{{}, match.shared.interactables};
    for (const MovingCollider<T>& mover : match.movers) (void)scenery.movers.push_back(mover);
    return scenery;
  }

  void put_in(MatchState<T, Size>& match) const {
    match.movers.resize(movers.size());
    for (std::size_t i = 0; i < movers.size(); ++i) match.movers.set(i, movers[i]);
    match.shared.interactables = interactables;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("movers", &NetScenery::movers);
    f("interactables", &NetScenery::interactables);
  }
};

/// Frame n is the match when its tick is n snapshot intervals.
template <class T, class Size>
struct NetFrame {
  BoundedArray<BodyPose, Size::players> players{};
  BoundedArray<BodyPose, Size::targets> targets{};
  NetScenery<T, Size> scenery{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("players", &NetFrame::players);
    f("targets", &NetFrame::targets);
    f("scenery", &NetFrame::scenery);
  }
};

template <class T, class Size>
using NetFrames = Ring<NetFrame<T, Size>, net_history>;

/// A tick, and the frames on either side of it that are blended.
struct FrameSpan {
  std::int64_t tick = -1;
  std::int64_t from = -1;
  std::int64_t to = -1;
};

/// Between the nearest two.
constexpr FrameSpan span_around(std::int64_t tick, std::int64_t interval) {
  if (tick < 0) return {};
  return {tick, tick / interval, (tick + interval - 1) / interval};
}

constexpr FrameSpan span_of(const WireView& view, std::int64_t tick, std::int64_t interval) {
  const FrameSpan nearest = span_around(tick - view.behind, interval);
  return {nearest.tick, nearest.from - view.skipped_before, nearest.to + view.skipped_after};
}

/// The bodies as one player saw them in the tick `now`.
template <class T, class Size>
class Sight {
 public:
  template <class Game>
  Sight(const NetFrames<T, Size>& frames, const FrameSpan& span, std::int64_t now,
        const NetConfig<Game, Size>& config)
      : from_(frames.find(span.from)), to_(frames.find(span.to)) {
    const std::int64_t interval = config.snapshot_interval();
    const std::int64_t ticks = (span.to - span.from) * interval;
    seconds_ = seconds_of<T>(ticks, config.match.tick_rate);
    age_ = seconds_of<T>(std::max<std::int64_t>(now - span.tick, 0), config.match.tick_rate);
    if (ticks > 0) share_ = Real<T>(span.tick - span.from * interval) / ticks;
  }

  /// False if a frame is missing. It then has no bodies.
  bool known() const { return from_ != nullptr && to_ != nullptr; }

  /// Calls `visit(id, blend)` on those that are present.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each([](const BodyPose& /*from*/, const BodyPose& /*to*/) { return true; }, visit);
  }

  /// The same, on those for which `passes(from, to)`.
  template <class Sieve, class Visit>
  void for_each(const Sieve& passes, const Visit& visit) const {
    if (!known()) return;
    const auto each = [&](const auto& from, const auto& to, EntityId first) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        const BodyPose& next = i < to.size() ? to[i] : from[i];
        if (!from[i].present() || !passes(from[i], next)) continue;
        visit(first + static_cast<EntityId>(i) * ids_per_body,
              PoseBlend<T>(from[i], next, share_, seconds_, age_));
      }
    };
    each(from_->players, to_->players, player_id(0));
    each(from_->targets, to_->targets, target_id(0));
  }

  const NetFrame<T, Size>& first_frame() const { return *from_; }
  Real<T> age() const { return age_; }

 private:
  const NetFrame<T, Size>* from_ = nullptr;
  const NetFrame<T, Size>* to_ = nullptr;
  Real<T> share_ = 0;
  Real<T> seconds_ = 0;
  Real<T> age_ = 0;
};

/// Wounds are left out, so that being hit corrects nobody.
template <class Game>
struct OwnerState {
  MatchPlayer<ScalarOf<Game>> player{};
  Controls<ScalarOf<Game>> controls{};
  typename MatchParts<Game, MatchSize<>>::OwnState own{};

  template <class State>
  static OwnerState of(const State& match, std::size_t slot,
                       const Controls<ScalarOf<Game>>& controls) {
    OwnerState state{match.players[slot], controls};
    if constexpr (PartsOf<Game>::extended) state.own = match.own[slot];
    state.player.death_tick = -1;
    auto& body = state.player.body;
    body.invulnerable = true;
    body.health = {};
    body.last_wound = {};
    body.hitboxes.clear();
    body.reach = 0;
    return state;
  }

  template <class State>
  void put_in(State& match, std::size_t slot, Controls<ScalarOf<Game>>& its_controls) const {
    if (slot >= match.players.size()) match.players.resize(slot + 1);
    match.players[slot] = player;
    if constexpr (PartsOf<Game>::extended) match.own[slot] = own;
    its_controls = controls;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("player", &OwnerState::player);
    f("controls", &OwnerState::controls);
    f("own", &OwnerState::own);
  }
};

}  // namespace aimstep::detail
