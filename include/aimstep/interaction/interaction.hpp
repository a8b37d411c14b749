// Interaction (P): one player's tick with the shared interactables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/time.hpp"
#include "aimstep/interaction/detection.hpp"
#include "aimstep/interaction/interactable.hpp"

namespace aimstep {

template <class T = float>
struct InteractionConfig {
  DetectionConfig<T> detection{};
  Real<T> absence_limit = 0.25;  ///< an object whose user is not stepped for longer is abandoned

  template <class F>
  static constexpr void fields(F&& f) {
    f("detection", &InteractionConfig::detection);
    f("absence_limit", &InteractionConfig::absence_limit, {"s", Evidence::ours, between(0, 60)});
  }
};

/// The rest of a player's part lives in the object that they use.
template <class T = float>
struct InteractionState {
  bool confirm_held = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("confirm_held", &InteractionState::confirm_held);
  }
};

template <class T = float>
struct InteractionInput {
  EntityId player = no_entity;  ///< each player needs their own; queries skip it
  Ray<T> hand{};
  bool confirm = false;  ///< the button is down
  bool grounded = true;
  std::uint32_t conditions = 0;  ///< the game's own bits: has the key card, the power is on
  bool cancel = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = InteractionInput;
    f("player", &S::player);
    f("hand", &S::hand);
    f("confirm", &S::confirm);
    f("grounded", &S::grounded);
    f("conditions", &S::conditions);
    f("cancel", &S::cancel);
  }
};

/// All but the events and faults describe `object`, for this player's prompt.
template <class T = float>
struct InteractionOutput {
  EntityId object = no_entity;  ///< pointed at or in use
  InteractionStatus status = InteractionStatus::idle;
  bool in_use = false;  ///< by this player
  bool conditions_met = false;
  std::uint32_t step_index = 0;
  std::uint32_t step_count = 0;
  InteractionStep<T> step{};
  Real<T> progress = 0;  ///< of that step, 0 to 1
  BoundedArray<InteractionEvent, 8> events{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = InteractionOutput;
    f("object", &S::object);
    f("status", &S::status);
    f("in_use", &S::in_use);
    f("conditions_met", &S::conditions_met);
    f("step_index", &S::step_index);
    f("step_count", &S::step_count);
    f("step", &S::step);
    f("progress", &S::progress, {""});
    f("events", &S::events);
    f("faults", &S::faults);
  }
};

namespace detail {

/// What one player does to objects in one tick.
template <class T>
class InteractionTurn {
 public:
  InteractionTurn(const InteractionInput<T>& input, bool pressed, Tick tick,
                  InteractionOutput<T>& out)
      : input_(&input), out_(&out), tick_(tick), pressed_(pressed) {}

  bool uses(const Interactable<T>& item) const {
    return item.status == Phase::interacting && item.user == input_->player;
  }

  /// Ends what has run out of time. Timestamps, unlike a count of players, survive one who leaves.
  void expire(Interactable<T>& item, Real<T> absence_limit) {
    constexpr std::size_t longest_turn = 5;  // events, from `highlighted` to `succeeded`
    if (out_->events.size() + longest_turn >= out_->events.capacity()) return;  // it can wait
    const std::int64_t missed = tick_.index - item.attended - 1;
    if (item.status == Phase::highlighted) {
      if (missed > 0) rest(item);
    } else if (item.status == Phase::interacting) {
      if (missed > ticks_of(absence_limit, tick_.rate)) fail(item, Reason::abandoned);
    } else if (item.status == Phase::failed ||
               (item.status == Phase::succeeded && item.repeatable)) {
      if (tick_.index > item.since && has_lasted(item, item.result_duration)) rest(item);
    }
  }

  void point_at(Interactable<T>& item) {
    if (item.status == Phase::idle) {
      item.status = Phase::highlighted;
      emit(item, Change::highlighted, input_->player);
    }
    if (item.status == Phase::highlighted) item.attended = tick_.index;
    if (!pressed_ || input_->cancel) return;
    if (item.status != Phase::highlighted) return refuse(item, Reason::busy);
    if (!input_->grounded) return refuse(item, Reason::airborne);
    if (!meets_conditions(item)) return refuse(item, Reason::condition_unmet);
    item.status = Phase::interacting;
    item.user = input_->player;
    emit(item, Change::started, item.user);
    begin_step(item);
    finish_step_if_due(item);
  }

  void keep_using(Interactable<T>& item, bool in_reach) {
    item.attended = tick_.index;
    if (input_->cancel) return fail(item, Reason::cancelled);
    if (!input_->grounded) return fail(item, Reason::airborne);
    if (!in_reach) return fail(item, Reason::out_of_reach);
    if (!item.step_running) {
      if (!pressed_) return;
      if (!meets_conditions(item)) return refuse(item, Reason::condition_unmet);
      begin_step(item);
    }
    if (!meets_conditions(item)) return fail(item, Reason::condition_unmet);
    if (item.current_step().hold && !input_->confirm) return fail(item, Reason::released);
    finish_step_if_due(item);
  }

  void describe(const Interactable<T>& item) {
    out_->object = item.id;
    out_->status = item.status;
    out_->in_use = uses(item);
    out_->conditions_met = meets_conditions(item);
    out_->step_index = item.step_index;
    out_->step_count = item.steps.empty() ? 1 : static_cast<std::uint32_t>(item.steps.size());
    out_->step = item.current_step();
    const std::int64_t duration = ticks_of(out_->step.duration, tick_.rate);
    if (item.status == Phase::succeeded) {
      out_->progress = 1;
    } else if (item.step_running && duration > 0) {
      out_->progress = clamp(Real<T>(tick_.index - item.since) / Real<T>(duration), 0, 1);
    }
  }

 private:
  using Change = InteractionChange;
  using Phase = InteractionStatus;
  using Reason = InteractionReason;

  bool meets_conditions(const Interactable<T>& item) const {
    return (item.current_step().conditions & ~input_->conditions) == 0;
  }

  bool has_lasted(const Interactable<T>& item, Real<T> duration) const {
    return tick_.index - item.since >= ticks_of(duration, tick_.rate);
  }

  void emit(const Interactable<T>& item, Change change, EntityId player,
            Reason reason = Reason::none) {
    push_or_report(out_->events, {tick_.index, change, reason, item.id, player, item.step_index},
                   out_->faults);
  }

  void refuse(const Interactable<T>& item, Reason reason) {
    emit(item, Change::refused, input_->player, reason);
  }

  void begin_step(Interactable<T>& item) {
    item.step_running = true;
    item.since = tick_.index;
    emit(item, Change::step_started, item.user);
  }

  /// At most one step finishes in a tick.
  void finish_step_if_due(Interactable<T>& item) {
    if (!has_lasted(item, item.current_step().duration)) return;
    item.step_running = false;
    emit(item, Change::step_completed, item.user);
    if (item.step_index + 1 >= item.steps.size()) {
      item.status = Phase::succeeded;
      item.since = tick_.index;
      return emit(item, Change::succeeded, item.user);
    }
    ++item.step_index;
    if (item.current_step().automatic) begin_step(item);
  }

  void fail(Interactable<T>& item, Reason reason) {
    item.status = Phase::failed;
    item.step_running = false;
    item.since = tick_.index;
    emit(item, Change::failed, item.user, reason);
  }

  void rest(Interactable<T>& item) {
    if (item.status == Phase::succeeded || !item.keeps_progress) item.step_index = 0;
    item.status = Phase::idle;
    item.user = no_entity;
    emit(item, Change::idle, no_entity);
  }

  const InteractionInput<T>* input_;
  InteractionOutput<T>* out_;
  Tick tick_;
  bool pressed_;
};

}  // namespace detail

/// Step the players in the same order on every peer: of two confirms in one tick the first wins.
/// A highlight ends after one whole tick in which nobody points at the object.
template <class T, std::size_t Capacity, class Scene>
InteractionOutput<T> step(InteractionState<T>& state, const InteractionConfig<T>& config,
                          InteractionInput<T> input, Tick tick,
                          Interactables<T, Capacity>& interactables, Scene& scene) {
  InteractionOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick);
  if (out.faults.bad_input) return out;

  detail::InteractionTurn<T> turn(input, input.confirm && !state.confirm_held, tick, out);
  state.confirm_held = input.confirm;
  if (interactables.items.empty()) return out;

  Interactable<T>* used = nullptr;
  for (Interactable<T>& item : interactables.items) {
    turn.expire(item, config.absence_limit);
    if (turn.uses(item)) used = &item;
  }

  const auto accept = [&](EntityId id) {
    if (used != nullptr) return id == used->id;  // a better-placed neighbour does not steal it
    const Interactable<T>* item = interactables.find(id);
    return item != nullptr && (item->repeatable || item->status != InteractionStatus::succeeded);
  };
  const Detection<T> seen =
      detect_interactable(config.detection, input.hand, input.player, accept, scene);
  out.faults |= seen.faults;

  if (used != nullptr) {
    turn.keep_using(*used, seen.object != no_entity);
    turn.describe(*used);
  } else if (Interactable<T>* item = interactables.find(seen.object)) {
    turn.point_at(*item);
    turn.describe(*item);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
