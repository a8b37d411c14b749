#include "range/game/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/projectile/arc_line.hpp"
#include "aimstep/projectile/trajectory.hpp"
#include "range/game/fittings.hpp"

namespace aimstep::range {
namespace {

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
                   first_from(marks, session.now().tick));
}

/// The item with the same id among those of the tick before; or itself.
template <class Item>
const Item& earlier_self(const std::vector<Item>& earlier, const Item& item) {
  const auto found = std::find_if(earlier.begin(), earlier.end(),
                                  [&](const Item& other) { return other.id == item.id; });
  return found != earlier.end() ? *found : item;
}

class Frame {
 public:
  explicit Frame(const Session& session) : session_(session) {}

  Json json() const {
    const auto [first, last] = shown_marks(session_);
    Json json{
        {"tick", now_.tick},
        {"time", Number(now_.tick - 1) * tick_length() + since_tick()},
        {"hash", fmt::format("{:016x}", now_.hash)},
        {"oldest", session_.history().front().tick},
        {"newest", session_.history().back().tick},
        {"recordingStart", session_.recording_start()},
        {"camera", camera()},
        {"body", body()},
        {"figures", figures()},
        {"weapon", weapon()},
        {"reticle", reticle()},
        {"aim", aim()},
        {"score", score()},
        {"prompt", prompt()},
        {"props", props()},
        {"movers", movers()},
        {"effects", effects()},
        {"numbers", numbers()},
        {"arcs", arcs()},
        {"projectiles", projectiles()},
        {"missiles", missiles()},
        {"flames", flames()},
        {"markCount", last - first},
        {"markEdition", fmt::format("{}/{}", session_.traces().marks_edition(), now_.score.since)}};
    if (session_.networked()) json["network"] = network();
    return json;
  }

 private:
  static Number tick_length() { return seconds_of<float>(1, tick_rate); }
  Number since_tick() const { return ratio_ * tick_length(); }
  Number age_of(std::int64_t tick) const {
    return seconds_of<float>(now_.tick - 1 - tick, tick_rate) + since_tick();
  }

  Place blend(const Place& from, const Place& to) const {
    return {lerp(from.position, to.position, ratio_), slerp(from.rotation, to.rotation, ratio_)};
  }

  static Place camera_of(const Moment& moment) {
    const Vec2<float>& turn = moment.display_turn;
    return {
        moment.own.displayed_camera + moment.display_offset,
        yaw_rotation(turn.x) * moment.own.camera.rotation * yaw_pitch_rotation(Number(0), turn.y)};
  }

  Json camera() const {
    const Moment& from = out_.camera.cut || !same_life_ ? now_ : before_;
    const CameraOutput<float>& was = from.own.camera;
    return {{"place", blend(camera_of(from), camera_of(now_))},
            {"fov", lerp(was.fov_deg, out_.camera.fov_deg, ratio_)},
            {"fade", lerp(was.fade, out_.camera.fade, ratio_)},
            {"scope", lerp(from.own.scope.weight, out_.scope.weight, ratio_)},
            {"yaw", out_.yaw},
            {"pitch", out_.pitch},
            {"leftShoulder", now_.left_shoulder}};
  }

  Json body() const {
    const char* move = "none";
    if (out_.walk.sliding || out_.slide.move.playing) move = "slide";
    if (out_.climb.move.playing) move = name_of(out_.climb.kind);
    return {{"speed", length(flat(out_.walk.velocity))},
            {"grounded", out_.walk.grounded},
            {"stance", out_.posture.stance.stance},
            {"dive", out_.posture.dive.phase},
            {"move", move},
            {"stamina", out_.stamina.left},
            {"exhausted", out_.stamina.exhausted}};
  }

  Json::array_t figures() const {
    Json::array_t list;
    for (const Figure& figure : now_.figures) {
      const Figure& earlier = earlier_self(before_.figures, figure);
      const Figure& was =
          earlier.life == figure.life && earlier.kit == figure.kit ? earlier : figure;
      Json::array_t joints;
      for (std::size_t i = 0; i < figure.joints.size(); ++i)
        joints.emplace_back(blend(was.joints[i], figure.joints[i]));
      list.push_back({{"id", figure.id},
                      {"kit", figure.kit},
                      {"feet", lerp(was.feet, figure.feet, ratio_)},
                      {"joints", std::move(joints)},
                      {"gun", blend(was.gun, figure.gun)},
                      {"muzzle", lerp(was.muzzle, figure.muzzle, ratio_)},
                      {"health", figure.health}});
      if (figure.kit == Kit::bot) list.back()["errand"] = figure.errand;
      if (figure.death_tick) list.back()["deadFor"] = age_of(*figure.death_tick);
    }
    return list;
  }

  Json weapon() const {
    const FiringOutput<float>& firing = out_.firing;
    const AmmunitionCount& count = firing.ammunition;
    const bool has_sink = weapon_.heat.enabled;
    Json json{
        {"slot", now_.slot},
        {"mode", firing.fire.mode},
        {"rpm", firing.rpm},
        {"safe", weapon_.charge_safety[firing.selector] || !weapon_.charge.overcharge},
        {"reloading", firing.reloading},
        {"reloadLeft", firing.reload_left},
        {"charge", firing.charge.time},
        {"overheated", firing.heat.overheated || firing.laser.phase == LaserPhase::overheated}};
    if (!count.endless_rounds)
      json.update({{"rounds", count.rounds}, {"capacity", count.capacity}});
    if (!count.endless_reserve) json["spares"] = count.spares;
    if (has_sink || weapon_.path == FiringPath::laser) {
      json["heat"] = has_sink ? firing.heat.share : firing.laser.heat / weapon_.laser.heat_limit;
    }
    if (weapon_.wind_up.enabled || weapon_.path == FiringPath::laser) {
      json["warmup"] = weapon_.wind_up.enabled
                           ? firing.wind_up.progress
                           : firing.laser.warmup / maximum(weapon_.laser.warmup_threshold, 1e-6);
    }
    if (firing.laser.beam && now_.is_alive()) {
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
    Json json{{"center", shown.center_shown},
              {"ticks", std::move(ticks)},
              {"assist", out_.aim_assist.weight}};
    if (shown.follow_shown) json["follow"] = shown.follow;
    return json;
  }

  Json aim() const {
    const auto point = [&](Point TargetSnapshot<float>::*offset) {
      return lerp(was_.target.origin + was_.target.*offset,
                  out_.target.origin + out_.target.*offset, ratio_);
    };
    Json json{{"ready", out_.aim.ready},
              {"looked", point(&TargetSnapshot<float>::desired)},
              {"target", point(&TargetSnapshot<float>::swayed)}};
    if (const auto& shot = now_.score.last_shot) {
      const Point end = shot->origin + shot->direction * 200;
      json["shot"] = Json::array(
          {shot->origin, lerp(shot->origin, end, scene_.sweep({shot->origin, end}).fraction)});
    }
    if (weapon_.path == FiringPath::projectile && out_.aim.ready && now_.is_alive()) {
      json["trajectory"] =
          list_of(preview_trajectory(weapon_.ballistics, out_.muzzle, own_id, scene_).points);
    }
    return json;
  }

  Json score() const {
    const Score& kept = now_.score;
    Json json{{"shots", kept.shots},
              {"hits", kept.hits},
              {"damage", kept.damage},
              {"kills", kept.kills},
              {"deaths", kept.deaths}};
    if (const auto& hit = kept.last_hit) {
      json["lastHit"] = {{"age", age_of(hit->tick)},
                         {"path", hit->path},
                         {"distance", hit->distance},
                         {"damageShare", hit->damage_share}};
    }
    if (const auto& refusal = kept.last_refusal)
      json["refusal"] = {{"age", age_of(refusal->tick)}, {"reason", refusal->reason}};
    if (const auto& wound = kept.last_wound) {
      json["wound"] = {{"age", age_of(wound->tick)},
                       {"bearing", wrap(yaw_of(-wound->direction) - out_.yaw)}};
    }
    return json;
  }

  Json prompt() const {
    const InteractionOutput<float>& use = out_.interaction;
    return {{"thing", session_.site()->look_of(use.object)},
            {"status", now_.is_alive() ? use.status : InteractionStatus::idle},
            {"step", use.step_index},
            {"steps", use.step_count},
            {"progress", use.progress},
            {"text", prompt_texts.at(use.step.description)},
            {"automatic", use.step.automatic},
            {"awaitsNewPress", now_.awaits_new_press}};
  }

  Json::array_t props() const {
    Json::array_t list;
    for (const PropSight& prop : now_.props) {
      const Point& was = earlier_self(before_.props, prop).position;
      list.push_back({{"id", prop.id},
                      {"kind", prop.kind},
                      {"position", lerp(was, prop.position, ratio_)},
                      {"health", prop.health}});
    }
    return list;
  }

  Json::array_t movers() const {
    Json::array_t list;
    for (const MovingCollider<float>& mover : now_.movers) {
      const LevelShape<float>& was = before_.movers.find(mover.label.id)->shape;
      list.push_back(
          Json::array({mover.label.id, blend({was.position, was.rotation},
                                             {mover.shape.position, mover.shape.rotation})}));
    }
    return list;
  }

  Json network() const {
    const Moment& earlier = session_.ago(tick_rate);
    const Number seconds = maximum(seconds_of<float>(now_.tick - earlier.tick, tick_rate), 0.01);
    return {{"corrections", now_.tally.corrections},
            {"hitsSeen", now_.tally.hits_seen},
            {"hitsServed", now_.tally.hits_served},
            {"up", Number(now_.bytes_up - earlier.bytes_up) / seconds},
            {"down", Number(now_.bytes_down - earlier.bytes_down) / seconds},
            {"rewind", seconds_of<float>(now_.rewind, tick_rate)}};
  }

  template <class Items, class Visit>
  void for_each_recent(const Items& all, const Visit& visit) const {
    std::for_each(first_from(all, now_.tick - effect_ticks), first_from(all, now_.tick), visit);
  }

  Json::array_t effects() const {
    Json::array_t list;
    for_each_recent(session_.traces().effects(), [&](const Effect& effect) {
      if (effect.kind == EffectKind::arc) return;
      list.push_back(Json::array({effect.kind, effect.path, age_of(effect.tick), effect.position,
                                  effect.vector, effect.entity, effect.serial}));
    });
    return list;
  }

  Json::array_t numbers() const {
    std::vector<DamageNumber> sums;
    for_each_recent(session_.traces().numbers(), [&](const DamageNumber& number) {
      const auto sum = std::find_if(sums.begin(), sums.end(), [&](const DamageNumber& other) {
        return other.volley == number.volley && other.victim == number.victim;
      });
      if (sum == sums.end()) return sums.push_back(number);
      sum->amount += number.amount;
      if (std::string_view(sum->zone) != number.zone) sum->zone = "";
    });
    Json::array_t list;
    for (const DamageNumber& sum : sums) {
      list.push_back({{"tick", sum.volley},
                      {"age", age_of(sum.volley)},
                      {"victim", sum.victim},
                      {"position", sum.position},
                      {"amount", sum.amount},
                      {"zone", sum.zone}});
    }
    return list;
  }

  Json::array_t arcs() const {
    Json::array_t list;
    Random visual = make_stream(static_cast<std::uint64_t>(now_.tick / 2), Stream::visual);
    const auto add = [&](const ArcLineInput<float>& leg) {
      const ArcLine<float> line = draw_arc_line(visual, {24, 0.018, 0.3, 0.35}, leg);
      if (line.brightness <= 0) return;
      list.push_back({{"brightness", line.brightness}, {"points", list_of(line.points)}});
    };
    for (const Flight& arc : now_.arcs) add({arc.from, arc.to});
    for_each_recent(session_.traces().effects(), [&](const Effect& leg) {
      if (leg.kind == EffectKind::arc)
        add({leg.position, leg.position + leg.vector, age_of(leg.tick)});
    });
    return list;
  }

  Json::array_t projectiles() const {
    Json::array_t list;
    for (const Flight& round : now_.projectiles)
      list.emplace_back(lerp(round.from, round.to, ratio_));
    return list;
  }

  Json::array_t missiles() const {
    Json::array_t list;
    for (const Flight& missile : now_.missiles) {
      list.emplace_back(
          Place{lerp(missile.from, missile.to, ratio_), look_rotation(missile.to - missile.from)});
    }
    return list;
  }

  Json::array_t flames() const {
    Json::array_t list;
    for (const Flame& flame : now_.flames) {
      const Number behind = minimum(tick_length() - since_tick(), flame.age);
      list.push_back(Json::array({flame.position - flame.velocity * behind, flame.velocity,
                                  (flame.age - behind) / flame.life}));
    }
    return list;
  }

  const Session& session_;
  const Moment& now_ = session_.now();
  const Moment& before_ = session_.ago(1);
  const Number ratio_ = session_.ratio();
  const bool same_life_ = now_.figures[0].life == before_.figures[0].life;
  const CharacterOutput<float>& out_ = now_.own;
  const CharacterOutput<float>& was_ = same_life_ ? before_.own : out_;
  const WeaponConfig<float>& weapon_ = session_.next.tuning->character.weapons[now_.slot];
  const Scene scene_{session_.site()->level, now_.movers};
};

}  // namespace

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
  const std::int64_t end = session.now().tick;
  const auto series = [&](auto angle_in) {
    Json::array_t angles;
    for (const Moment& moment : session.history()) {
      if (moment.tick <= end - plot_ticks || moment.tick > end) continue;
      angles.emplace_back(degrees(angle_in(moment.own)));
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
