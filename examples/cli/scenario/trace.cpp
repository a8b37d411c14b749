#include "cli/scenario/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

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

  std::vector<std::string> cells;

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
void trace_firing(TraceRow& row, const Moment<T>& moment) {
  const FiringOutput<T>& firing = moment.out.firing;
  const WeaponConfig<T>& weapon = moment.weapon;

  row.add("shots", moment.tally.shots);
  row.add("hits", moment.tally.hits);
  row.add("weapon", +moment.slot);
  row.add("fire_mode", firing.fire.mode, !is_continuous(weapon.path));
  row.add("rounds", firing.fire.rounds, moment.has_magazine());
  row.add("refusal", firing.refusal);
  row.add("charge_s", firing.charge.time, weapon.charged);
  row.add("warmup", firing.laser.warmup, weapon.path == FiringPath::laser);
  row.add("heat", firing.laser.heat, weapon.path == FiringPath::laser);
  row.add("beam", firing.laser.beam, weapon.path == FiringPath::laser);
  row.add("lock_progress", firing.lock.progress, weapon.path == FiringPath::homing);
}

template <class T>
void trace_pools(TraceRow& row, const SharedState<T>& shared) {
  const auto& missiles = shared.missiles.missiles;
  row.add("projectiles", shared.projectiles.size());
  row.add("particles", shared.spray.size());
  row.add("arcs", shared.arcs.arcs.size());
  row.add("missiles", missiles.size());
  row.add("missile_speed_mps", missiles.empty() ? Real<T>(0) : missiles.back().speed,
          !missiles.empty());
}

template <class T>
void trace_body(TraceRow& row, const Moment<T>& moment) {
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

template <class T>
std::vector<std::string> trace_row(const Moment<T>& moment, bool of_names) {
  TraceRow row(of_names);
  row.add("tick", moment.tick);
  row.add("time_s", Real<double>(moment.seconds));
  trace_aim(row, moment.out);
  trace_firing(row, moment);
  trace_pools(row, moment.shared);
  trace_body(row, moment);
  row.add("interaction", moment.out.interaction.status);
  row.add("interaction_step", moment.out.interaction.step_index, moment.out.interaction.in_use);
  row.add("interaction_progress", moment.out.interaction.progress, moment.out.interaction.in_use);
  const std::uint64_t hash = state_hash(moment.stage.state);
  row.add_text("hash", fmt::format("{:016x}", hash));
  row.add_text(version_column, version_cell(moment.stage.state, hash));
  return std::move(row.cells);
}

/// Empty for an event that no shot made, since 0 is a slot and a sequence.
template <class T>
void add_shot_cells(io::CsvLine& line, const Event<T>& event, const CharacterConfig<T>& config) {
  const bool applies = event.kind == EventKind::shot || event.kind == EventKind::hit ||
                       event.kind == EventKind::projectile_expired;
  const auto add = [&](auto number) { applies ? line.number(number) : line.text(""); };
  const auto fired = [&](const WeaponConfig<T>& weapon) { return weapon.key == event.shot.weapon; };
  add(std::find_if(config.weapons.begin(), config.weapons.end(), fired) - config.weapons.begin());
  add(event.shot.sequence);
  add(event.shot.projectile_type);
  for (const Real<T> factor : event.shot.charge_factors) add(factor.raw());
}

}  // namespace

std::vector<std::string> trace_columns() {
  const auto scenario = std::make_unique<Scenario<float>>();
  return trace_row<float>({0, *std::make_unique<Stage<float>>(*scenario), {}, {}}, true);
}

template <class T>
std::vector<std::string> trace_cells(const Moment<T>& moment) {
  return trace_row(moment, false);
}

template <class T>
std::string event_lines(const Moment<T>& moment) {
  std::string lines;
  moment.output.for_each_event([&](const Event<T>& event) {
    io::CsvLine line;
    line.number(event.tick).text(name_of(event.kind)).text(detail_name(event));
    line.text(moment.stage.scenario.scenery.name_of(event.entity)).number(event.number);
    const auto add_vector = [&](const Vec3<T>& v) {
      line.number(v.x.raw()).number(v.y.raw()).number(v.z.raw());
    };
    add_vector(event.position);
    add_vector(event.vector);
    line.number(event.value.raw()).number(event.speed.raw());
    line.text(moment.stage.scenario.scenery.name_of(event.root));
    add_vector(event.direction);
    add_shot_cells(line, event, moment.stage.scenario.config.character);
    lines += line.finish();
  });
  return lines;
}

template std::vector<std::string> trace_cells(const Moment<float>&);
template std::vector<std::string> trace_cells(const Moment<double>&);
template std::string event_lines(const Moment<float>&);
template std::string event_lines(const Moment<double>&);

}  // namespace aimstep::tool
