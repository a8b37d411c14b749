// The lines of an event list. trace.hpp declares them.
#include <algorithm>

#include "aimstep/io/csv_line.hpp"
#include "cli/scenario/trace.hpp"

namespace aimstep::tool {
namespace {

template <class T>
void add_vector_cells(io::CsvLine& line, const Vec3<T>& v) {
  line.number(v.x.raw()).number(v.y.raw()).number(v.z.raw());
}

/// With no `config` they are empty, since 0 is a slot and a sequence. Not every event knows more of
/// the shot than its weapon.
template <class T>
void add_shot_cells(io::CsvLine& line, const ShotInfo<T>& shot, const CharacterConfig<T>* config,
                    bool knows_shot = true) {
  if (config != nullptr) {
    const auto& weapons = config->weapons;
    const auto fired = [&](const WeaponConfig<T>& weapon) { return weapon.key == shot.weapon; };
    line.number(std::find_if(weapons.begin(), weapons.end(), fired) - weapons.begin());
  } else {
    line.text("");
  }
  const bool applies = config != nullptr && knows_shot;
  const auto add = [&](auto number) { applies ? line.number(number) : line.text(""); };
  add(shot.sequence);
  add(shot.projectile_type);
  for (const Real<T> factor : shot.charge_factors) add(factor.raw());
}

/// `names` has a `name_of(id)`.
template <class T, class Names>
io::CsvLine event_cells(const Event<T>& event, const Names& names,
                        const CharacterConfig<T>* config) {
  io::CsvLine line;
  line.number(event.tick).text(name_of(event.kind)).text(detail_name(event));
  line.text(names.name_of(event.entity)).number(event.number);
  add_vector_cells(line, event.position);
  add_vector_cells(line, event.vector);
  line.number(event.value.raw()).number(event.speed.raw()).text(names.name_of(event.root));
  add_vector_cells(line, event.direction);
  const bool has_shot = event.kind == EventKind::shot || event.kind == EventKind::hit ||
                        event.kind == EventKind::projectile_expired;
  add_shot_cells(line, event.shot, has_shot ? config : nullptr);
  return line;
}

template <class T>
const CharacterConfig<T>* config_of(const MatchRunner<T>& now, EntityId owner) {
  const std::optional<std::size_t> player = now.player_with(owner);
  return player ? &now.moment_of(*player).config : nullptr;
}

template <class T>
std::string match_event_line(const MatchEvent<T>& event, const MatchRunner<T>& now) {
  const bool is_damage = event.kind == MatchEventKind::damage;
  const bool has_zone = is_damage || event.kind == MatchEventKind::zone_destroyed;
  const std::string& victim = now.name_of(event.victim);
  io::CsvLine line;
  line.number(event.tick).text(name_of(event.kind)).text(name_of(event.source));
  line.text(victim).number(event.explosion);
  add_vector_cells(line, event.position);
  add_vector_cells(line, Vec3<T>{});
  line.number(0).number(0).text(victim);
  add_vector_cells(line, event.direction);
  add_shot_cells(line, event.shot, config_of(now, event.attacker),
                 event.kind != MatchEventKind::died && event.source != DamageSource::bleeding);
  line.text(now.name_of(event.attacker));
  line.text(has_zone ? now.zone_name(event.victim, event.zone) : "");
  for (const std::int32_t number : {event.dealt, event.to_main, event.health, event.penetration}) {
    is_damage ? line.number(number) : line.text("");
  }
  return line.finish();
}

}  // namespace

std::string event_header(bool of_match) {
  const std::string columns =
      "tick,kind,detail,entity,number,position_x,position_y,position_z,vector_x,vector_y,vector_z,"
      "value,speed_mps,root,direction_x,direction_y,direction_z,weapon,sequence,projectile_type,"
      "charge_factor_0,charge_factor_1,charge_factor_2,charge_factor_3,charge_factor_4,"
      "charge_factor_5";
  return columns + (of_match ? ",player,zone,dealt,to_main,health,penetration\n" : "\n");
}

template <class T>
std::string event_lines(const Moment<T>& moment) {
  std::string lines;
  for (const Event<T>& event : moment.log.events) {
    lines += event_cells(event, moment.scenario.scenery, &moment.config).finish();
  }
  return lines;
}

template <class T>
std::string event_lines(const MatchRunner<T>& now) {
  std::string lines;
  now.stage().out.for_each_event([&](const Event<T>& event) {
    io::CsvLine line = event_cells(event, now, config_of(now, event.owner));
    line.text(now.name_of(event.owner));
    line.text(event.kind == EventKind::hit ? now.zone_name(event.root, event.surface) : "");
    lines += line.text("").text("").text("").text("").finish();
  });
  for (const MatchEvent<T>& event : now.stage().out.events) lines += match_event_line(event, now);
  return lines;
}

template std::string event_lines(const Moment<float>&);
template std::string event_lines(const Moment<double>&);
template std::string event_lines(const MatchRunner<float>&);
template std::string event_lines(const MatchRunner<double>&);

}  // namespace aimstep::tool
