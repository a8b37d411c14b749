// Interactables (P): objects that players use. They are a state of their own, shared by all
// players.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

inline constexpr std::size_t max_interaction_steps = 8;

enum class InteractionStatus : std::uint8_t { idle, highlighted, interacting, succeeded, failed };
constexpr auto enum_names(InteractionStatus /*tag*/) {
  return std::array{"idle", "highlighted", "interacting", "succeeded", "failed"};
}

/// Why a confirm was refused or an interaction failed.
enum class InteractionReason : std::uint8_t {
  none,
  airborne,
  condition_unmet,
  busy,  ///< in use by another player, or still showing a result
  out_of_reach,
  released,
  cancelled,
  abandoned,  ///< its user was no longer stepped
};

constexpr auto enum_names(InteractionReason /*tag*/) {
  return std::array{"none",         "airborne", "condition_unmet", "busy",
                    "out_of_reach", "released", "cancelled",       "abandoned"};
}

template <class T = float>
struct InteractionStep {
  std::uint32_t description = 0;  ///< a key into the game's texts
  std::uint32_t icon = 0;         ///< a key into the game's icons
  Real<T> duration = 0;
  std::uint32_t conditions = 0;  ///< the game's own bits; the player must have all, throughout
  bool hold = false;             ///< letting go of confirm fails it
  bool automatic = false;        ///< follows the step before with no new confirm

  template <class F>
  static constexpr void fields(F&& f) {
    using S = InteractionStep;
    f("description", &S::description);
    f("icon", &S::icon);
    f("duration", &S::duration, {"s", Evidence::ours, between(0, 3600)});
    f("conditions", &S::conditions);
    f("hold", &S::hold);
    f("automatic", &S::automatic);
  }
};

/// Set the first five members; the step writes the rest.
template <class T = float>
struct Interactable {
  EntityId id = no_entity;  ///< the root of its colliders in the scene
  BoundedArray<InteractionStep<T>, max_interaction_steps> steps{};  ///< none: one instant step
  bool repeatable = true;         ///< false: it stays succeeded, and is no longer detected
  bool keeps_progress = false;    ///< after a failure, anyone may resume at the step that failed
  Real<T> result_duration = 0.5;  ///< how long it stays succeeded or failed

  InteractionStatus status = InteractionStatus::idle;
  EntityId user = no_entity;  ///< from the start until it is idle again
  std::uint32_t step_index = 0;
  bool step_running = false;  ///< false while the step awaits a confirm
  std::int64_t since = 0;     ///< when the running step or the result began
  std::int64_t attended = 0;  ///< when it was last pointed at; while interacting, by its user

  InteractionStep<T> current_step() const {
    return step_index < steps.size() ? steps[step_index] : InteractionStep<T>{};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Interactable;
    f("id", &S::id, {"", Evidence::ours, at_least(1)});
    f("steps", &S::steps);
    f("repeatable", &S::repeatable);
    f("keeps_progress", &S::keeps_progress);
    f("result_duration", &S::result_duration, {"s", Evidence::ours, between(0, 3600)});
    f("status", &S::status);
    f("user", &S::user);
    f("step_index", &S::step_index);
    f("step_running", &S::step_running);
    f("since", &S::since, {"ticks"});
    f("attended", &S::attended, {"ticks"});
  }
};

template <class T = float, std::size_t Capacity = 16>
struct Interactables {
  BoundedArray<Interactable<T>, Capacity> items{};

  /// Nothing if it was added; otherwise the field and the reason.
  [[nodiscard]] Validation add(const Interactable<T>& item) {
    if (Validation error = validate(item)) return error;
    if (find(item.id) != nullptr) return ConfigError{"id", "is already an interactable"};
    if (!items.push_back(item)) return ConfigError{"items", "is full"};
    return {};
  }

  /// False if there is no such object. Its user is freed, with no event.
  bool remove(EntityId id) {
    const std::size_t index = index_of(id);
    if (index == items.size()) return false;
    items.erase(index);
    return true;
  }

  /// Null if there is no such object.
  Interactable<T>* find(EntityId id) {
    const std::size_t index = index_of(id);
    return index < items.size() ? &items[index] : nullptr;
  }
  const Interactable<T>* find(EntityId id) const {
    const std::size_t index = index_of(id);
    return index < items.size() ? &items[index] : nullptr;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("items", &Interactables::items);
  }

 private:
  std::size_t index_of(EntityId id) const {
    std::size_t index = 0;
    while (index < items.size() && items[index].id != id) ++index;
    return index;
  }
};

enum class InteractionChange : std::uint8_t {
  idle,
  highlighted,
  started,
  step_started,
  step_completed,
  succeeded,
  failed,
  refused,  ///< a confirm that changed nothing
};

constexpr auto enum_names(InteractionChange /*tag*/) {
  return std::array{"idle",           "highlighted", "started", "step_started",
                    "step_completed", "succeeded",   "failed",  "refused"};
}

struct InteractionEvent {
  std::int64_t tick = 0;
  InteractionChange change = InteractionChange::idle;
  InteractionReason reason = InteractionReason::none;
  EntityId object = no_entity;
  EntityId player = no_entity;  ///< whom it concerns; none for `idle`
  std::uint32_t step_index = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = InteractionEvent;
    f("tick", &S::tick, {"ticks"});
    f("change", &S::change);
    f("reason", &S::reason);
    f("object", &S::object);
    f("player", &S::player);
    f("step_index", &S::step_index);
  }
};

}  // namespace aimstep
