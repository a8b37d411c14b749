#include "range/game/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "aimstep/core/hash.hpp"
#include "aimstep/projectile/arc_line.hpp"
#include "aimstep/projectile/trajectory.hpp"

namespace aimstep::range {
namespace {

using Number = Real<float>;
using Place = Transform<float>;

constexpr std::int64_t effect_ticks = 75;
constexpr std::int64_t plot_ticks = 240;

/// The first item of `tick` or later.
template <class Items>
auto first_from(const Items& items, std::int64_t tick) {
  return std::partition_point(items.begin(), items.end(),
                              [&](const auto& item) { return item.tick < tick; });
}

auto shown_marks(const Session& session) {
  const std::vector<Mark>& marks = session.traces().marks();
  return std::pair(first_from(marks, session.now().score.since),
                   first_from(marks, session.now().tick()));
}

Place joint_of(const Moment& moment, std::size_t joint) {
  const CharacterOutput<float>& out = moment.output;
  return Place{out.walk.position, yaw_rotation(out.posture.facing.yaw)} *
         moment.world.animator.pose[joint];
}

class Frame {
 public:
  explicit Frame(const Session& session) : session_(session) {}

  Json json() const {
    const auto [first, last] = shown_marks(session_);
    return {
        {"tick", now_.tick()},
        {"time", Number(now_.tick() - 1) * tick_length() + since_tick()},
        {"hash", fmt::format("{:016x}", state_hash(state_))},
        {"oldest", session_.history().front().tick()},
        {"newest", session_.history().back().tick()},
        {"recordingStart", session_.recording_start()},
        {"camera", camera()},
        {"body", body()},
        {"weapon", weapon()},
        {"reticle", reticle()},
        {"aim", aim()},
        {"score", score()},
        {"terminal", terminal()},
        {"targets", targets()},
        {"platforms", platforms()},
        {"effects", effects()},
        {"arcs", arcs()},
        {"projectiles", projectiles()},
        {"missiles", missiles()},
        {"flames", flames()},
        {"markCount", last - first},
        {"markEdition", fmt::format("{}/{}", session_.traces().marks_edition(), now_.score.since)}};
  }

 private:
  static Number tick_length() { return seconds_of<float>(1, Session::tick_rate); }
  Number since_tick() const { return ratio_ * tick_length(); }
  Number age_of(std::int64_t tick) const {
    return seconds_of<float>(now_.tick() - 1 - tick, Session::tick_rate) + since_tick();
  }

  Place blend(const Place& from, const Place& to) const {
    return {lerp(from.position, to.position, ratio_), slerp(from.rotation, to.rotation, ratio_)};
  }
  Place blend(const Place UpperBodyOutput<float>::*part) const {
    return blend(was_.upper_body.*part, out_.upper_body.*part);
  }

  Json camera() const {
    const CharacterOutput<float>& from = out_.camera.cut ? out_ : was_;
    return {{"place", blend({from.displayed_camera, from.camera.rotation},
                            {out_.displayed_camera, out_.camera.rotation})},
            {"fov", lerp(from.camera.fov_deg, out_.camera.fov_deg, ratio_)},
            {"fade", lerp(from.camera.fade, out_.camera.fade, ratio_)},
            {"yaw", out_.yaw},
            {"pitch", out_.pitch},
            {"leftShoulder", state_.character.left_shoulder}};
  }

  Json body() const {
    Json::array_t joints;
    for (std::size_t i = 0; i < humanoid_joint_count; ++i) {
      joints.emplace_back(blend(joint_of(session_.before(), i), joint_of(now_, i)));
    }
    return {{"feet", lerp(was_.walk.position, out_.walk.position, ratio_)},
            {"speed", length(flat(out_.walk.velocity))},
            {"grounded", out_.walk.grounded},
            {"stance", out_.posture.stance.stance},
            {"dive", out_.posture.dive.phase},
            {"proneYaw", out_.prone.yaw},
            {"gun", blend(&UpperBodyOutput<float>::gun)},
            {"muzzle", blend(&UpperBodyOutput<float>::muzzle).position},
            {"joints", std::move(joints)}};
  }

  Json weapon() const {
    const FiringOutput<float>& firing = out_.firing;
    Json json{
        {"slot", held_.slot},
        {"mode", firing.fire.mode},
        {"rounds", firing.fire.rounds},
        {"safe", weapon_.charge_safety[firing.selector] || !weapon_.charge.overcharge},
        {"reloading", held_.fire.reloading},
        {"reloadLeft", seconds_of<float>(held_.fire.reload_end - now_.tick(), Session::tick_rate)},
        {"charge", firing.charge.time},
        {"heat", firing.laser.heat},
        {"warmup", firing.laser.warmup},
        {"overheated", firing.laser.phase == LaserPhase::overheated}};
    if (firing.laser.beam) {
      json["beamEnd"] = was_.firing.laser.beam
                            ? lerp(was_.firing.laser.end, firing.laser.end, ratio_)
                            : firing.laser.end;
    }
    if (firing.lock.candidate != no_entity) {
      json["lock"] = {{"target", firing.lock.candidate},
                      {"progress", firing.lock.progress},
                      {"locked", firing.lock.target != no_entity}};
    }
    return json;
  }

  Json reticle() const {
    const ReticleOutput<float> shown = now_.reticle.at(ratio_);
    Json::array_t ticks;
    for (std::size_t i = 0; shown.ticks_shown && i < weapon_.reticle.ticks.size(); ++i) {
      ticks.push_back(Json::array({reticle_tick_position(weapon_.reticle, i, shown.layout.extent),
                                   weapon_.reticle.ticks[i].sprite_rotation_deg}));
    }
    Json json{{"center", shown.center_shown}, {"ticks", std::move(ticks)}};
    if (shown.follow_shown) json["follow"] = shown.follow;
    return json;
  }

  Json aim() const {
    const auto point = [&](Vec3<float> TargetSnapshot<float>::*offset) {
      return lerp(was_.target.origin + was_.target.*offset,
                  out_.target.origin + out_.target.*offset, ratio_);
    };
    Json json{{"ready", out_.aim.ready},
              {"looked", point(&TargetSnapshot<float>::desired)},
              {"target", point(&TargetSnapshot<float>::swayed)}};
    const Event<float>& shot = now_.score.last_shot;
    if (now_.score.shots > 0) {
      const Vec3<float> reach = shot.vector * 200;
      const SceneHit<float> hit = scene_.sweep(
          {shot.position, shot.position + reach, {layer::shootable, state_.character.id}});
      json["shot"] = Json::array({shot.position, shot.position + reach * hit.fraction});
    }
    if (weapon_.path == FiringPath::projectile && out_.aim.ready) {
      json["trajectory"] = list_of(
          preview_trajectory(weapon_.ballistics, out_.muzzle, state_.character.id, scene_).points);
    }
    return json;
  }

  Json score() const {
    const Score& kept = now_.score;
    Json json{{"shots", kept.shots}, {"hits", kept.hits}};
    if (kept.hits > 0) {
      json["lastHit"] = {{"age", age_of(kept.last_hit.tick)},
                         {"path", detail_name(kept.last_hit)},
                         {"distance", length(kept.last_hit.position - kept.last_shot.position)},
                         {"damage", kept.last_hit.value}};
    }
    if (kept.last_refusal.kind != EventKind::shot) {
      json["refusal"] = {{"age", age_of(kept.last_refusal.tick)},
                         {"reason", detail_name(kept.last_refusal)}};
    }
    return json;
  }

  Json terminal() const {
    const InteractionOutput<float>& use = out_.interaction;
    return {{"status", use.status},
            {"step", use.step_index},
            {"steps", use.step_count},
            {"progress", use.progress},
            {"text", terminal_texts[use.step.description]},
            {"automatic", use.step.automatic}};
  }

  Json::array_t targets() const {
    Json::array_t list;
    for (const SceneShape<float>& shape : scene_.shapes()) {
      if ((shape.layers & layer::target) == 0) continue;
      list.push_back(
          Json::array({shape.id, lerp(earlier_.find(shape.id)->center, shape.center, ratio_)}));
    }
    return list;
  }

  Json::array_t platforms() const {
    Json::array_t list;
    for (const Scene::Platform& platform : scene_.platforms) {
      const auto place_in = [&](const Scene& scene) {
        const SceneShape<float>& shape = *scene.find(platform.id);
        return Place{shape.center, yaw_rotation(yaw_of(shape.direction))};
      };
      list.push_back(Json::array({platform.id, blend(place_in(earlier_), place_in(scene_))}));
    }
    return list;
  }

  template <class Visit>
  void for_each_effect(const Visit& visit) const {
    const std::deque<Effect>& all = session_.traces().effects();
    std::for_each(first_from(all, now_.tick() - effect_ticks), first_from(all, now_.tick()), visit);
  }

  Json::array_t effects() const {
    Json::array_t list;
    for_each_effect([&](const Effect& effect) {
      if (effect.kind == EffectKind::arc) return;
      list.push_back(Json::array({effect.kind, effect.path, age_of(effect.tick), effect.position,
                                  effect.vector, effect.entity, effect.serial}));
    });
    return list;
  }

  Json::array_t arcs() const {
    Json::array_t list;
    Random visual = make_stream(static_cast<std::uint64_t>(now_.tick() / 2), Stream::visual);
    const auto add = [&](const ArcLineInput<float>& leg) {
      const ArcLine<float> line = draw_arc_line(visual, {24, 0.018, 0.3, 0.35}, leg);
      if (line.brightness <= 0) return;
      list.push_back({{"brightness", line.brightness}, {"points", list_of(line.points)}});
    };
    for (const TravellingArc<float>& arc : state_.shared.arcs.arcs)
      add({arc.leg.origin, arc.head()});
    for_each_effect([&](const Effect& leg) {
      if (leg.kind == EffectKind::arc)
        add({leg.position, leg.position + leg.vector, age_of(leg.tick)});
    });
    return list;
  }

  Json::array_t projectiles() const {
    Json::array_t list;
    for (std::size_t i = 0; i < state_.shared.projectiles.size(); ++i) {
      const Projectile<float> round = state_.shared.projectiles.get(i);
      list.emplace_back(lerp(round.previous, round.position, ratio_));
    }
    return list;
  }

  Json::array_t missiles() const {
    Json::array_t list;
    for (const Missile<float>& missile : state_.shared.missiles.missiles) {
      list.emplace_back(
          Place{lerp(missile.previous_position, missile.position, ratio_), missile.orientation});
    }
    return list;
  }

  Json::array_t flames() const {
    Json::array_t list;
    for (std::size_t i = 0; i < state_.shared.spray.size(); ++i) {
      const SprayParticle<float> flame = state_.shared.spray.get(i);
      const Number behind = minimum(tick_length() - since_tick(), flame.age);
      list.push_back(Json::array({flame.position - flame.velocity * behind, flame.velocity,
                                  (flame.age - behind) / flame.life}));
    }
    return list;
  }

  const Session& session_;
  const Moment& now_ = session_.now();
  const Number ratio_ = session_.ratio();
  const SimulationState<float>& state_ = now_.world.simulation;
  const CharacterOutput<float>& out_ = now_.output;
  const CharacterOutput<float>& was_ = session_.before().output;
  const FiringState<float>& held_ = state_.character.firing;
  const WeaponConfig<float>& weapon_ = session_.config().character.weapons[held_.slot];
  const Scene scene_ = session_.level().at({now_.tick() - 1, Session::tick_rate});
  const Scene earlier_ = session_.level().at({session_.before().tick() - 1, Session::tick_rate});
};

}  // namespace

Json level_view(const Level& level) {
  const Scene scene = level.at({0, Session::tick_rate});
  Json::array_t shapes;
  for (const SceneShape<float>& shape : scene.shapes()) {
    shapes.push_back({{"id", shape.id},
                      {"kind", shape.kind},
                      {"look", level.look_of(shape.id)},
                      {"center", shape.center},
                      {"halfSize", shape.half_size},
                      {"yaw", yaw_of(shape.direction)}});
  }
  Json::array_t station_names;
  for (const Station& station : stations) station_names.emplace_back(station.name);
  return {{"shapes", shapes},
          {"stations", station_names},
          {"joints", list_of(humanoid_joint_names)},
          {"tickRate", Session::tick_rate},
          {"mostMarks", Traces::most_marks}};
}

Json frame_view(const Session& session) {
  return Frame(session).json();
}

Json marks_view(const Session& session, std::size_t known) {
  const auto shown = shown_marks(session);
  const auto skipped = std::min(static_cast<std::ptrdiff_t>(known), shown.second - shown.first);
  Json::array_t marks;
  std::for_each(shown.first + skipped, shown.second, [&](const Mark& mark) {
    marks.push_back(Json::array({mark.path, mark.position, mark.normal, mark.on_pattern_wall}));
  });
  return {{"marks", std::move(marks)}};
}

Json plots_view(const Session& session) {
  const std::int64_t end = session.now().tick();
  const auto series = [&](auto angle_in) {
    Json::array_t angles;
    for (const Moment& moment : session.history()) {
      if (moment.tick() <= end - plot_ticks || moment.tick() > end) continue;
      angles.emplace_back(degrees(angle_in(moment.output)));
    }
    return angles;
  };
  return {{"length", plot_ticks},
          {"lag", series([](const auto& out) { return out.follow.lag; })},
          {"climbX", series([](const auto& out) { return out.recoil.climb.x; })},
          {"climbY", series([](const auto& out) { return out.recoil.climb.y; })},
          {"driftX", series([](const auto& out) { return out.recoil.drift.x; })},
          {"driftY", series([](const auto& out) { return out.recoil.drift.y; })}};
}

}  // namespace aimstep::range
