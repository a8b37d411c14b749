#include "range/game/view.hpp"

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

class FrameWriter {
 public:
  FrameWriter(Json& json, const Session& session) : json_(json), session_(session) {}

  void write() {
    json_("tick", now_.tick())("time", Number(now_.tick() - 1) * tick_length() + since_tick());
    json_("hash", fmt::format("{:016x}", state_hash(state_)));
    json_("oldest", session_.history().front().tick())("newest", session_.history().back().tick());
    json_("recordingStart", session_.recording_start());
    json_("camera", [&] { camera(); })("body", [&] { body(); });
    json_("weapon", [&] { weapon(); })("reticle", [&] { reticle(); });
    json_("aim", [&] { aim(); })("score", [&] { score(); })("terminal", [&] { terminal(); });
    json_.list("targets", [&] { targets(); }).list("effects", [&] { effects(); });
    json_.list("arcs", [&] { arcs(); });
    in_flight();
    const auto [first, last] = shown_marks(session_);
    json_("markCount", last - first);
    json_("markEdition", fmt::format("{}/{}", session_.traces().marks_edition(), now_.score.since));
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

  void camera() {
    json_("place", blend({was_.displayed_camera, was_.camera.rotation},
                         {out_.displayed_camera, out_.camera.rotation}));
    json_("fov", lerp(was_.camera.fov_deg, out_.camera.fov_deg, ratio_));
    json_("yaw", out_.yaw)("pitch", out_.pitch)("leftShoulder", state_.character.left_shoulder);
  }

  void body() {
    json_("feet", lerp(was_.walk.position, out_.walk.position, ratio_));
    json_("speed", length(flat(out_.walk.velocity)))("grounded", out_.walk.grounded);
    json_("stance", out_.posture.stance.stance)("dive", out_.posture.dive.phase);
    json_("proneYaw", out_.prone.yaw)("gun", blend(&UpperBodyOutput<float>::gun));
    json_("muzzle", blend(&UpperBodyOutput<float>::muzzle).position);
    json_.list("joints", [&] {
      for (std::size_t i = 0; i < humanoid_joint_count; ++i) {
        json_.add(blend(joint_of(session_.before(), i), joint_of(now_, i)));
      }
    });
  }

  void weapon() {
    const FiringOutput<float>& firing = out_.firing;
    json_("slot", held_.slot)("mode", firing.fire.mode)("rounds", firing.fire.rounds);
    json_("safe", weapon_.charge_safety[firing.selector] || !weapon_.charge.overcharge);
    json_("reloading", held_.fire.reloading);
    json_("reloadLeft", seconds_of<float>(held_.fire.reload_end - now_.tick(), Session::tick_rate));
    json_("charge", firing.charge.time)("heat", firing.laser.heat)("warmup", firing.laser.warmup);
    json_("overheated", firing.laser.phase == LaserPhase::overheated);
    if (firing.laser.beam) {
      json_("beamEnd", was_.firing.laser.beam
                           ? lerp(was_.firing.laser.end, firing.laser.end, ratio_)
                           : firing.laser.end);
    }
    if (firing.lock.candidate != no_entity) {
      json_("lock", [&] {
        json_("target", firing.lock.candidate)("progress", firing.lock.progress);
        json_("locked", firing.lock.target != no_entity);
      });
    }
  }

  void reticle() {
    const ReticleOutput<float> shown = now_.reticle.at(ratio_);
    json_("center", shown.center_shown);
    if (shown.follow_shown) json_("follow", shown.follow);
    json_.list("ticks", [&] {
      for (std::size_t i = 0; shown.ticks_shown && i < weapon_.reticle.ticks.size(); ++i) {
        json_.tuple(reticle_tick_position(weapon_.reticle, i, shown.layout.extent),
                    weapon_.reticle.ticks[i].sprite_rotation_deg);
      }
    });
  }

  void aim() {
    const auto point = [&](Vec3<float> TargetSnapshot<float>::*offset) {
      return lerp(was_.target.origin + was_.target.*offset,
                  out_.target.origin + out_.target.*offset, ratio_);
    };
    json_("ready", out_.aim.ready)("looked", point(&TargetSnapshot<float>::desired));
    json_("target", point(&TargetSnapshot<float>::swayed));
    const Event<float>& shot = now_.score.last_shot;
    if (now_.score.shots > 0) {
      const Vec3<float> reach = shot.vector * 200;
      const SceneHit<float> hit = scene_.sweep(
          {shot.position, shot.position + reach, {layer::shootable, state_.character.id}});
      json_.list_of("shot", std::array{shot.position, shot.position + reach * hit.fraction});
    }
    if (weapon_.path == FiringPath::projectile && out_.aim.ready) {
      json_.list_of(
          "trajectory",
          preview_trajectory(weapon_.ballistics, out_.muzzle, state_.character.id, scene_).points);
    }
  }

  void score() {
    const Score& kept = now_.score;
    json_("shots", kept.shots)("hits", kept.hits);
    if (kept.hits > 0) {
      json_("lastHit", [&] {
        json_("age", age_of(kept.last_hit.tick))("path", detail_name(kept.last_hit));
        json_("distance", length(kept.last_hit.position - kept.last_shot.position));
        json_("damage", kept.last_hit.value);
      });
    }
    if (kept.last_refusal.kind != EventKind::shot) {
      json_("refusal", [&] {
        json_("age", age_of(kept.last_refusal.tick))("reason", detail_name(kept.last_refusal));
      });
    }
  }

  void terminal() {
    const InteractionOutput<float>& use = out_.interaction;
    json_("status", use.status)("step", use.step_index)("steps", use.step_count);
    json_("progress", use.progress)("text", terminal_texts[use.step.description]);
    json_("automatic", use.step.automatic);
  }

  void targets() {
    const Scene earlier = session_.level().at({session_.before().tick() - 1, Session::tick_rate});
    for (const SceneShape<float>& shape : scene_.shapes()) {
      if ((shape.layers & layer::target) == 0) continue;
      json_.tuple(shape.id, lerp(earlier.find(shape.id)->center, shape.center, ratio_));
    }
  }

  template <class Visit>
  void for_each_effect(const Visit& visit) const {
    const std::deque<Effect>& all = session_.traces().effects();
    std::for_each(first_from(all, now_.tick() - effect_ticks), first_from(all, now_.tick()), visit);
  }

  void effects() {
    for_each_effect([&](const Effect& effect) {
      if (effect.kind == EffectKind::arc) return;
      json_.tuple(effect.kind, effect.path, age_of(effect.tick), effect.position, effect.vector,
                  effect.entity, effect.serial);
    });
  }

  void arcs() {
    Random visual = make_stream(static_cast<std::uint64_t>(now_.tick() / 2), Stream::visual);
    const auto add = [&](const ArcLineInput<float>& leg) {
      const ArcLine<float> line = draw_arc_line(visual, {24, 0.018, 0.3, 0.35}, leg);
      if (line.brightness <= 0) return;
      json_.add([&] { json_("brightness", line.brightness).list_of("points", line.points); });
    };
    for (const TravellingArc<float>& arc : state_.shared.arcs.arcs)
      add({arc.leg.origin, arc.head()});
    for_each_effect([&](const Effect& leg) {
      if (leg.kind == EffectKind::arc)
        add({leg.position, leg.position + leg.vector, age_of(leg.tick)});
    });
  }

  void in_flight() {
    const SharedState<float>& shared = state_.shared;
    json_.list("projectiles", [&] {
      for (std::size_t i = 0; i < shared.projectiles.size(); ++i) {
        const Projectile<float> round = shared.projectiles.get(i);
        json_.add(lerp(round.previous, round.position, ratio_));
      }
    });
    json_.list("missiles", [&] {
      for (const Missile<float>& missile : shared.missiles.missiles) {
        json_.add(
            Place{lerp(missile.previous_position, missile.position, ratio_), missile.orientation});
      }
    });
    json_.list("flames", [&] {
      for (std::size_t i = 0; i < shared.spray.size(); ++i) {
        const SprayParticle<float> flame = shared.spray.get(i);
        const Number behind = minimum(tick_length() - since_tick(), flame.age);
        json_.tuple(flame.position - flame.velocity * behind, flame.velocity,
                    (flame.age - behind) / flame.life);
      }
    });
  }

  Json& json_;
  const Session& session_;
  const Moment& now_ = session_.now();
  const Number ratio_ = session_.ratio();
  const SimulationState<float>& state_ = now_.world.simulation;
  const CharacterOutput<float>& out_ = now_.output;
  const CharacterOutput<float>& was_ = session_.before().output;
  const FiringState<float>& held_ = state_.character.firing;
  const WeaponConfig<float>& weapon_ = session_.config().character.weapons[held_.slot];
  const Scene scene_ = session_.level().at({now_.tick() - 1, Session::tick_rate});
};

}  // namespace

void write_level(Json& json, const Level& level) {
  const Scene scene = level.at({0, Session::tick_rate});
  json.list("shapes", [&] {
    for (const SceneShape<float>& shape : scene.shapes()) {
      json.add([&] {
        json("id", shape.id)("kind", shape.kind)("look", level.look_of(shape.id));
        json("center", shape.center)("halfSize", shape.half_size)("yaw", yaw_of(shape.direction));
      });
    }
  });
  json.list("stations", [&] {
    for (const Station& station : stations) json.add(station.name);
  });
  json.list_of("joints", humanoid_joint_names);
  json("tickRate", Session::tick_rate)("mostMarks", Traces::most_marks);
}

void write_frame(Json& json, const Session& session) {
  FrameWriter(json, session).write();
}

void write_marks(Json& json, const Session& session, std::size_t known) {
  const auto shown = shown_marks(session);
  const auto skipped = std::min(static_cast<std::ptrdiff_t>(known), shown.second - shown.first);
  json.list("marks", [&] {
    std::for_each(shown.first + skipped, shown.second, [&](const Mark& mark) {
      json.tuple(mark.path, mark.position, mark.normal, mark.on_pattern_wall);
    });
  });
}

void write_plots(Json& json, const Session& session) {
  const std::int64_t end = session.now().tick();
  const auto series = [&](const char* name, auto angle_in) {
    json.list(name, [&] {
      for (const Moment& moment : session.history()) {
        if (moment.tick() <= end - plot_ticks || moment.tick() > end) continue;
        json.add(degrees(angle_in(moment.output)));
      }
    });
  };
  json("length", plot_ticks);
  series("lag", [](const auto& out) { return out.follow.lag; });
  series("climbX", [](const auto& out) { return out.recoil.climb.x; });
  series("climbY", [](const auto& out) { return out.recoil.climb.y; });
  series("driftX", [](const auto& out) { return out.recoil.drift.x; });
  series("driftY", [](const auto& out) { return out.recoil.drift.y; });
}

}  // namespace aimstep::range
