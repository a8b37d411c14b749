#pragma once

#include <cstdint>

#include "aimstep/body/dive.hpp"
#include "aimstep/body/stance.hpp"
#include "aimstep/character/weapon_config.hpp"
#include "aimstep/interaction/interactable.hpp"
#include "aimstep/locomotion/climb.hpp"
#include "aimstep/locomotion/sprint_slide.hpp"
#include "aimstep/projectile/arc.hpp"
#include "aimstep/projectile/missile.hpp"

namespace aimstep {

/// Each line names the enum in the event's `detail`, then the other members that it fills in.
enum class EventKind : std::uint8_t {
  shot,  ///< FiringPath; number: sequence; position: muzzle; vector: direction; value: charge;
         ///< direction; shot
  hit,   ///< FiringPath; entity, root, layers; number: projectile type; position; vector: normal;
         ///< value: damage fraction; speed; direction: of travel; shot
  refusal,  ///< Refusal; position: muzzle; entity: the cover, if that was the reason
  reload_started,
  reload_finished,
  weapon_swapped,     ///< number: the new slot
  fire_mode_changed,  ///< FireMode; number: the selector's position
  beam_ended,
  spray_ended,
  lock_acquired,  ///< entity, root; position
  lock_lost,
  projectile_expired,  ///< number: projectile type; position; shot
  missile,             ///< MissilePhase; number: sequence; position
  arc_leg,             ///< ArcOutcome; number: sequence; position: start; vector: to its end
  jumped,              ///< this and those below have the feet as their position
  landed,
  stance_changed,  ///< Stance
  stance_refused,  ///< StanceRefusal
  dive_started,
  dive_landing,
  dive_ended,          ///< DiveEnd
  dive_refused,        ///< DiveRefusal
  interaction,         ///< InteractionChange; entity: the object; number: its step
  interaction_reason,  ///< InteractionReason, after a refusal or a failure; entity
  weapon_put_away,     ///< the hands are now empty; this and the next two: number: the slot
  weapon_dropped,
  weapon_picked_up,
  own,            ///< from a game's own stage or path, which gives the members their meaning
  crushed,        ///< entity: what pushed the body against something; position: the feet
  climb_started,  ///< ClimbKind; this and those below have the feet as their position
  climb_ended,    ///< ClimbEnd
  climb_refused,  ///< ClimbRefusal
  slide_started,
  slide_ended,    ///< SlideEnd
  slide_refused,  ///< SlideRefusal
  exhausted,
  recovered,           ///< from exhaustion
  turn_started,        ///< the feet begin to step round
  overloaded,          ///< a charge was held too long, and no shot left; position: the muzzle; shot
  reload_interrupted,  ///< by a shot, or by moving
  reload_refused,      ///< Refusal
  rounds_loaded,       ///< by a reload that goes load by load; number: how many
  refilled,            ///< number: the slot; value: the rounds or sinks added
  fire_rate_changed,   ///< FireRate; value: the rpm
  overheated,          ///< a heat sink has reached its limit
};

constexpr auto enum_names(EventKind /*tag*/) {
  return std::array{"shot",
                    "hit",
                    "refusal",
                    "reload_started",
                    "reload_finished",
                    "weapon_swapped",
                    "fire_mode_changed",
                    "beam_ended",
                    "spray_ended",
                    "lock_acquired",
                    "lock_lost",
                    "projectile_expired",
                    "missile",
                    "arc_leg",
                    "jumped",
                    "landed",
                    "stance_changed",
                    "stance_refused",
                    "dive_started",
                    "dive_landing",
                    "dive_ended",
                    "dive_refused",
                    "interaction",
                    "interaction_reason",
                    "weapon_put_away",
                    "weapon_dropped",
                    "weapon_picked_up",
                    "own",
                    "crushed",
                    "climb_started",
                    "climb_ended",
                    "climb_refused",
                    "slide_started",
                    "slide_ended",
                    "slide_refused",
                    "exhausted",
                    "recovered",
                    "turn_started",
                    "overloaded",
                    "reload_interrupted",
                    "reload_refused",
                    "rounds_loaded",
                    "refilled",
                    "fire_rate_changed",
                    "overheated"};
}

template <class T = float>
struct Event {
  std::int64_t tick = 0;
  EventKind kind = EventKind::shot;
  std::uint8_t detail = 0;
  EntityId owner = no_entity;  ///< the character that it concerns
  EntityId entity = no_entity;
  std::uint32_t layers = 0;
  std::uint32_t number = 0;
  Vec3<T> position{};
  Vec3<T> vector{};
  Real<T> value = 0;
  Real<T> speed = 0;
  EntityId root = no_entity;  ///< the object that `entity` is part of
  Vec3<T> direction{};        ///< unit
  ShotInfo<T> shot{};
  std::uint32_t surface = 0;  ///< the scene's tag for what was hit

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Event;
    f("tick", &S::tick, {"ticks"});
    f("kind", &S::kind);
    f("detail", &S::detail);
    f("owner", &S::owner);
    f("entity", &S::entity);
    f("layers", &S::layers);
    f("number", &S::number);
    f("position", &S::position, world_position);
    f("vector", &S::vector);
    f("value", &S::value);
    f("speed", &S::speed, {"m/s"});
    f("root", &S::root, AddedIn(2));
    f("direction", &S::direction, AddedIn(2));
    f("shot", &S::shot, AddedIn(2));
    f("surface", &S::surface, AddedIn(2));
  }
};

/// The name of the event's `detail`, such as "no_lock"; empty for a kind that has none.
template <class T>
const char* detail_name(const Event<T>& event) {
  const auto as = [&](auto tag) { return name_of(static_cast<decltype(tag)>(event.detail)); };
  switch (event.kind) {
    case EventKind::shot:
    case EventKind::hit:
      return as(FiringPath{});
    case EventKind::refusal:
    case EventKind::reload_refused:
      return as(Refusal{});
    case EventKind::fire_mode_changed:
      return as(FireMode{});
    case EventKind::fire_rate_changed:
      return as(FireRate{});
    case EventKind::missile:
      return as(MissilePhase{});
    case EventKind::arc_leg:
      return as(ArcOutcome{});
    case EventKind::stance_changed:
      return as(Stance{});
    case EventKind::stance_refused:
      return as(StanceRefusal{});
    case EventKind::dive_ended:
      return as(DiveEnd{});
    case EventKind::dive_refused:
      return as(DiveRefusal{});
    case EventKind::interaction:
      return as(InteractionChange{});
    case EventKind::interaction_reason:
      return as(InteractionReason{});
    case EventKind::climb_started:
      return as(ClimbKind{});
    case EventKind::climb_ended:
      return as(ClimbEnd{});
    case EventKind::climb_refused:
      return as(ClimbRefusal{});
    case EventKind::slide_ended:
      return as(SlideEnd{});
    case EventKind::slide_refused:
      return as(SlideRefusal{});
    default:
      return "";
  }
}

/// Stamps events with a tick and an owner, and reports a full list.
template <class List>
struct EventSink {
  using Item = typename List::Item;

  List& events;
  Faults& faults;
  std::int64_t tick;
  EntityId owner;

  template <class Detail = std::uint8_t>
  Item make(EventKind kind, Detail what = {}) const {
    return {tick, kind, static_cast<std::uint8_t>(what), owner};
  }

  void add(const Item& event) const { push_or_report(events, event, faults); }
  void add(EventKind kind) const { add(make(kind)); }

  template <class T, class Detail = std::uint8_t>
  void add(EventKind kind, const Vec3<T>& position, Detail what = {}, std::uint32_t number = 0,
           EntityId entity = no_entity) const {
    Item event = make(kind, what);
    event.position = position;
    event.number = number;
    event.entity = entity;
    add(event);
  }

  template <class T>
  void add_hit(FiringPath path, const Impact<T>& impact) const {
    Item event = make(EventKind::hit, path);
    event.owner = impact.owner;
    event.entity = impact.entity;
    event.root = impact.root;
    event.layers = impact.layers;
    event.number = impact.shot.projectile_type;
    event.position = impact.point;
    event.vector = impact.normal;
    event.value = impact.damage_fraction;
    event.speed = impact.speed;
    event.direction = impact.direction;
    event.shot = impact.shot;
    event.surface = impact.surface;
    add(event);
  }
};

}  // namespace aimstep
