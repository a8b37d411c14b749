#include "cli/scenario/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "aimstep/io/csv_line.hpp"
#include "aimstep/io/table_weapon.hpp"
#include "cli/leaf_text.hpp"
#include "cli/traces/trace_version.hpp"

namespace aimstep::tool {
namespace {

/// Collects either a row's names or its cells, so that one list gives both.
class TraceRow {
 public:
  explicit TraceRow(bool of_names) : of_names_(of_names) {}

  TraceCells cells;
  bool blank = false;  ///< no cell applies, from here on

  /// The cell is empty unless it applies.
  template <class Leaf>
  void add(const char* name, Leaf leaf, bool applies = true) {
    add_text(name, applies ? leaf_text(leaf) : "");
  }
  void add(const char* name, bool flag, bool applies = true) { add(name, flag ? 1 : 0, applies); }

  template <class T>
  void add_angle(const char* name, Real<T> angle) {
    add(name, degrees(angle));
  }

  template <class T>
  void add_point(const std::string& name, const Vec3<T>& point, bool applies = true) {
    add((name + "_x").c_str(), point.x, applies);
    add((name + "_y").c_str(), point.y, applies);
    add((name + "_z").c_str(), point.z, applies);
  }

  void add_text(const char* name, std::string text) {
    if (blank) text.clear();
    cells.push_back(of_names_ ? name : std::move(text));
  }

 private:
  bool of_names_;
};

template <class T>
void trace_aim(TraceRow& row, const CharacterOutput<T>& out) {
  row.add_angle("control_yaw_deg", out.yaw);
  row.add_angle("control_pitch_deg", out.pitch);
  row.add("aim_progress", out.aim.progress);
  row.add_angle("follow_lag_deg", out.follow.lag);
  row.add_angle("climb_deg", out.recoil.climb.y);
  row.add_angle("drift_deg", out.recoil.drift.y);
  row.add_angle("climb_right_deg", out.recoil.climb.x);
  row.add_angle("drift_right_deg", out.recoil.drift.x);
  row.add("sway_right", out.sway.offset.x);
  row.add("sway_up", out.sway.offset.y);
}

template <class T>
void trace_firing(TraceRow& row, const CharacterMoment<T>& moment) {
  const FiringOutput<T>& firing = moment.out.firing;
  const WeaponConfig<T>& weapon = moment.weapon;

  const bool blank = std::exchange(row.blank, false);
  row.add("shots", moment.tally.shots);
  row.add("hits", moment.tally.hits);
  row.blank = blank;
  row.add("weapon", +moment.slot);
  row.add("fire_mode", firing.fire.mode, !is_continuous(weapon.path));
  row.add("rounds", moment.rounds(), moment.has_magazine());
  row.add("refusal", firing.refusal);
  row.add("charge_s", firing.charge.time, weapon.charged);
  row.add("warmup", moment.warmup(), weapon.path == FiringPath::laser || weapon.wind_up.enabled);
  row.add("heat", moment.heat(), weapon.path == FiringPath::laser || weapon.heat.enabled);
  row.add("beam", firing.laser.beam, weapon.path == FiringPath::laser);
  row.add("lock_progress", firing.lock.progress, weapon.path == FiringPath::homing);
}

template <class T>
void trace_pools(TraceRow& row, const CharacterLog<T>& log) {
  const auto& missiles = log.missiles;
  row.add("projectiles", log.projectiles.size());
  row.add("particles", log.particles.size());
  row.add("arcs", log.arcs);
  row.add("missiles", missiles.size());
  row.add("missile_speed_mps", missiles.empty() ? Real<T>(0) : missiles.back().speed,
          !missiles.empty());
}

template <class T>
void trace_body(TraceRow& row, const CharacterMoment<T>& moment) {
  const CharacterOutput<T>& out = moment.out;
  row.add_point("position", out.walk.position);
  row.add("speed_mps", length(flat(out.walk.velocity)));
  row.add("grounded", out.walk.grounded);
  row.add_angle("body_yaw_deg", out.posture.facing.yaw);
  row.add_point("camera", out.camera.position);
  row.add("camera_blocked", out.camera.blocked);
  row.add("fov_deg", out.camera.fov_deg);
  row.add("stance", out.posture.stance.stance);
  row.add("dive_phase", out.posture.dive.phase);
  row.add_angle("prone_yaw_deg", out.prone.yaw);
  row.add_angle("prone_pitch_deg", out.prone.pitch);
  row.add("pose_weight", out.prone.pose_weight);
  row.add("grip_weight", out.grip_weight);
  row.add("grip_error_m", moment.grip_error(), out.posed);
  row.add("muzzle_miss_m", out.upper_body.muzzle_miss, out.posed);
  row.add_point("muzzle", out.muzzle.origin);
}

/// What a match adds to a character's row.
struct TracedPlayer {
  const Standing& standing;
  bool is_named;
  bool is_in;
};

constexpr std::size_t player_column = 2;

template <class T>
TraceCells trace_row(TraceRow row, const CharacterMoment<T>& moment, const TracedPlayer* player,
                     std::uint64_t hash, const std::string& version) {
  row.add("tick", moment.tick);
  row.add("time_s", Real<double>(moment.seconds));
  if (player != nullptr) {
    const Standing& standing = player->standing;
    if (player->is_named) row.add_text("player", standing.name);
    const char* life = standing.death_tick ? "dead" : "alive";
    row.add_text("status", player->is_in ? life : "absent");
    row.add("health", standing.health.value_or(0), player->is_in);
    row.add("damage_dealt", standing.damage_dealt);
    row.blank = !player->is_in;
  }
  trace_aim(row, moment.out);
  trace_firing(row, moment);
  if (player != nullptr) {
    const AmmunitionCount& ammunition = moment.out.firing.ammunition;
    row.add("reserve", ammunition.reserve, !ammunition.endless_reserve);
    row.add("reloading", moment.out.firing.reloading);
  }
  trace_pools(row, moment.log);
  trace_body(row, moment);
  row.add("interaction", moment.out.interaction.status);
  row.add("interaction_step", moment.out.interaction.step_index, moment.out.interaction.in_use);
  row.add("interaction_progress", moment.out.interaction.progress, moment.out.interaction.in_use);
  row.blank = false;
  row.add_text("hash", fmt::format("{:016x}", hash));
  row.add_text(version_column, version);
  return std::move(row.cells);
}

}  // namespace

TraceCells trace_columns(bool of_match, bool names_players) {
  const auto scenario = std::make_unique<Scenario<float>>();
  const auto scene = std::make_unique<ScenarioScene<float>>(scenario->scenery);
  const Standing standing;
  const TracedPlayer player{standing, names_players, true};
  return trace_row<float>(TraceRow(true),
                          {0,
                           *scenario,
                           *scene,
                           scenario->config.character,
                           scenario->start.character,
                           {},
                           nullptr,
                           {}},
                          of_match ? &player : nullptr, 0, "");
}

template <class T>
std::vector<TraceCells> trace_rows(const Moment<T>& moment) {
  const std::uint64_t hash = state_hash(moment.stage.state);
  return {
      trace_row(TraceRow(false), moment, nullptr, hash, version_cell(moment.stage.state, hash))};
}

template <class T>
std::vector<TraceCells> trace_rows(const MatchRunner<T>& now) {
  const std::uint64_t hash = now.stage().hash();
  const std::string version = version_cell();
  std::vector<TraceCells> rows;
  rows.reserve(now.players().size());
  for (const PlayerLog<T>& log : now.players()) {
    const TracedPlayer player{log.standing, now.stage().scenario.names_players(),
                              log.id != no_entity};
    rows.push_back(trace_row(TraceRow(false), now.moment_of(rows.size()), &player, hash, version));
  }
  return rows;
}

/// Only a player's name is a user's text, and may need quoting.
std::string trace_line(TraceCells cells, bool names_players) {
  if (names_players) {
    std::string& name = cells.at(player_column);
    name = io::CsvLine().text(name).finish();
    name.pop_back();
  }
  return fmt::format("{}\n", fmt::join(cells, ","));
}

template std::vector<TraceCells> trace_rows(const Moment<float>&);
template std::vector<TraceCells> trace_rows(const Moment<double>&);
template std::vector<TraceCells> trace_rows(const MatchRunner<float>&);
template std::vector<TraceCells> trace_rows(const MatchRunner<double>&);

}  // namespace aimstep::tool
