// The world with the bodies as each asker saw them. A client and its server step through this same
// scene, from the same whole numbers, which is why they agree to the bit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "aimstep/net/detail/frame.hpp"
#include "aimstep/net/detail/pose_sieve.hpp"
#include "aimstep/scene/level_scene.hpp"

namespace aimstep::detail {

/// Who sees what.
template <class T, class Size>
struct Viewers {
  template <class SightOf, class Lives>
  Viewers(const SightOf* sight, const Lives* alive) : sight_of(sight), lives(alive) {}

  /// Nothing for one who meets the bodies as they are now.
  CallRef<std::optional<Sight<T, Size>>(EntityId)> sight_of;
  /// Whether that life of that body goes on.
  CallRef<bool(EntityId, std::uint8_t)> lives;
};

template <class T, class Size>
class SeenScene final : StandIns<T> {
 public:
  SeenScene(const SceneRef<T>& world, const MatchState<T, Size>& match,
            const MatchConfig<T, Size>& config, const Viewers<T, Size>& viewers)
      : world_(world),
        config_(config),
        viewers_(viewers),
        dt_(seconds_of<T>(1, config.tick_rate)),
        scene_(world, match, config.rules, dt_) {
    scene_.adds_bodies = true;
  }
  SeenScene(const SeenScene&) = delete;
  SeenScene& operator=(const SeenScene&) = delete;
  ~SeenScene() = default;

  void ask_for(EntityId asker) {
    if (asker == asker_) return;
    asker_ = asker;
    sight_ = viewers_.sight_of(asker);
    scene_.stand_ins = sight_ ? this : nullptr;
  }

  /// A body that has since died stops a shot, but lends its id to nobody who came after.
  SceneHit<T> sweep(const Sweep<T>& query) {
    flying_ = query.from_ago > 0;
    SceneHit<T> hit = scene_.sweep(query);
    flying_ = false;
    if (has_died(hit.root)) hit.id = hit.root = nobody;
    return hit;
  }

  /// These two find it until another has its id, since the client cannot know of the death.
  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    scene_.overlap(query, [&](const Collider<T>& part) {
      if (!is_replaced(part.root)) visit(part);
    });
  }
  Location<T> locate(EntityId id) const {
    const Location<T> seen = scene_.locate(id);
    return seen.found && is_replaced(body_id_of(id)) ? Location<T>{} : seen;
  }

  MoveResult<T> move(const MoveRequest<T>& request) {
    if (sight_) age_ = sight_->age();
    columns_do_ = (request.filter.layers & config_.rules.body_layers) == 0;
    const MoveResult<T> moved = scene_.move(request);
    columns_do_ = false;
    age_ = 0;
    return moved;
  }

 private:
  static const BodyPose* pose_in(const NetFrame<T, Size>& frame, EntityId id) {
    const std::size_t number = body_number(id);
    return id < target_id(0) ? &frame.players[number] : &frame.targets[number - max_match_bodies];
  }

  /// These two take the root of something that was found.
  bool has_died(EntityId root) const {
    return sight_ && root >= first_match_id && root != asker_ &&
           !viewers_.lives(root, pose_in(sight_->first_frame(), root)->build.life);
  }
  bool is_replaced(EntityId root) const {
    const MatchBody<T>* now = find_body(scene_, root);
    return now != nullptr && now->present && has_died(root);
  }

  /// A body blocks from where its speed will have brought it by now, short of touching. Otherwise
  /// two who run at each other would stop only when they had passed, and a deck would carry one
  /// rider into where another had been.
  void bring_up_to_date(MatchBody<T>& body, const Vec3<T>& carried, const MatchBody<T>& own) const {
    body.position -= flat(carried);  // its velocity includes that
    const Vec3<T> since = flat(body.velocity) * age_;
    const Vec3<T> own_since = flat(own.velocity) * age_;
    const Vec3<T> apart_then = flat(own.position - body.position) - own_since;
    const Vec3<T> way = normalize_or(apart_then, {});
    const Real<T> gap = maximum(length(apart_then) - own.radius - body.radius, 0);
    const Real<T> too_far = minimum(dot(since - own_since, way) - gap, dot(since, way));
    body.position += since - way * maximum(too_far, 0);
  }

  /// Rounds fly after the bodies have moved, so for them each is a tick further on.
  void for_each(const Vicinity& vicinity, const typename StandIns<T>::IsWanted& is_wanted,
                const typename StandIns<T>::Visit& visit) const override {
    const MatchBody<T>* own = find_body(scene_, asker_);
    if (own != nullptr && own->present) visit(asker_, *own);
    const bool blocking = age_ > 0 && own != nullptr;
    const PoseSieve sieve(vicinity, real_cast<double>(age_));
    sight_->for_each(sieve, [&](EntityId id, const PoseBlend<T>& blend) {
      Real<T> reach = blend.reach();
      if (blocking) reach += length(blend.velocity()) * age_ + length(blend.carried());
      if (id == asker_ || !is_wanted(id, blend.middle(), reach)) return;
      const SeenBody<T> seen = blend.seen(id, config_);
      MatchBody<T> body = columns_do_ ? column_of(seen) : body_of(seen, config_, world_);
      if (flying_) body.position += body.velocity * dt_;
      if (blocking) bring_up_to_date(body, blend.carried(), *own);
      visit(id, body);
    });
  }

  const SceneRef<T>& world_;
  const MatchConfig<T, Size>& config_;
  const Viewers<T, Size>& viewers_;
  Real<T> dt_;
  MatchScene<T> scene_;
  EntityId asker_ = no_entity;
  std::optional<Sight<T, Size>> sight_;
  bool flying_ = false;
  bool columns_do_ = false;  ///< a move is being answered, and hitboxes do not stop it
  Real<T> age_ = 0;          ///< of the sight, while a move is being answered
};

/// Calls `use(scene)` with the scene for the match's next tick. `world` is a Level, or gives a
/// scene as `world(match, orders)`.
template <class T, class Size, class World, class Use>
void with_seen_scene(const MatchState<T, Size>& match, const MatchConfig<T, Size>& config,
                     World& world, [[maybe_unused]] MatchOrders<T, Size>& orders,
                     const Viewers<T, Size>& viewers, const Use& use) {
  const auto in = [&](auto&& scene) {
    const SceneRef<T> any(scene);
    SeenScene<T, Size> seen(any, match, config, viewers);
    use(seen);
  };
  if constexpr (std::is_same_v<std::remove_const_t<World>, Level>) {
    in(LevelScene(world, match.movers));
  } else {
    in(world(match, orders));
  }
}

}  // namespace aimstep::detail
