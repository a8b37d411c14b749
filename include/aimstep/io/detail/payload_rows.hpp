// From a weapon's rows in the damage table, and the explosions that they reach, to its payload.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "aimstep/core/difference.hpp"
#include "aimstep/io/detail/indexed_table.hpp"
#include "aimstep/io/detail/weapon_row.hpp"

namespace aimstep::io::detail {

inline constexpr std::array<FieldColumn, 4> effect_columns{{{"demolition", "effects.demolition"},
                                                            {"stagger", "effects.stagger"},
                                                            {"push", "effects.push"},
                                                            {"element", "effects.element"}}};

inline constexpr std::array<FieldColumn, 4> penetration_columns{
    {{"ap_to_25_deg", "hit.penetration[0]"},
     {"ap_to_60_deg", "hit.penetration[1]"},
     {"ap_to_80_deg", "hit.penetration[2]"},
     {"ap_to_90_deg", "hit.penetration[3]"}}};

/// What a projectile does at a surface.
inline constexpr std::array<FieldColumn, 4> contact_columns{
    {{"penetration_slowdown", "penetration_slowdown"},
     {"max_ricochets", "max_ricochets"},
     {"ricochet_angle_deg", "ricochet_angle_deg"},
     {"ricochet_speed_mps", "ricochet_speed"}}};

inline constexpr std::array<FieldColumn, 4> round_columns{
    {{"projectile_type", "projectile_type"},
     {"arming_distance_m", "arming_distance"},
     {"impact_explosion", "impact_explosion"},
     {"expiry_explosion", "expiry_explosion"}}};

inline constexpr std::array<FieldColumn, 3> flight_columns{
    {{"speed_mps", "speed"}, {"gravity_scale", "gravity_scale"}, {"lifetime_s", "lifetime"}}};

inline constexpr std::array<FieldColumn, 8> explosion_columns{
    {{"explosion", "number"},
     {"inner_radius_m", "inner_radius"},
     {"outer_radius_m", "outer_radius"},
     {"stagger_radius_m", "stagger_radius"},
     {"ap", "penetration"},
     {"shrapnel_count", "shrapnel_count"},
     {"shrapnel_projectile_type", "shrapnel_type"},
     {"arc_type", "arc_type"}}};

inline std::vector<std::string> damage_table_columns() {
  return columns_of({"name", "damage_hp", "durable_damage_hp", "role", "kind", "per", "range_m",
                     "pellets", "mass_g", "calibre_mm", "drag_cd"},
                    penetration_columns, effect_columns, contact_columns, round_columns,
                    flight_columns);
}

inline std::vector<std::string> explosion_table_columns() {
  std::vector<std::string> columns = columns_of({}, explosion_columns, effect_columns);
  columns.insert(columns.end(), {"damage_hp", "durable_damage_hp"});
  return columns;
}

/// A row with none is the primary.
inline std::string role_of(const Row& row) {
  return row.has("role") ? name_key(row.text("role")) : "primary";
}

/// The row that has `number` in `column`, and the role if one is given; null if there is none.
inline Result<const Row*> row_numbered(const IndexedTable& table, const std::string& column,
                                       std::int64_t number, std::string_view role = "") {
  std::vector<const Row*> rows;
  for (const Row& row : table.table.rows) {
    if (!role.empty() && role_of(row) != role) continue;
    const Result<std::int64_t> own = row.integer(column);
    // A ragged row has no numbers, and is refused as such once it is found.
    if (own.ok() ? *own == number : row.text(column) == std::to_string(number)) {
      rows.push_back(&row);
    }
  }
  return only_row(rows, column, std::to_string(number), "remove one");
}

/// `prefix` leads to an ExplosionConfig.
template <class Config>
void read_explosion(Draft<Config>& draft, const std::string& prefix, const Row& row) {
  draft.require({&row, "inner_radius_m"}, "an explosion needs it");
  draft.require({&row, "outer_radius_m"}, "an explosion needs it");
  draft.take(prefix + "stagger_radius", {&row, "outer_radius_m"});
  draft.take_filled(prefix, explosion_columns, row);
  draft.take_filled(prefix, effect_columns, row);
  if (!row.has("stagger_radius_m")) draft.assume_as_set(prefix + "stagger_radius", "the outer one");
  if (!row.has("ap")) draft.assume_as_set(prefix + "penetration");
  if (!draft.take(prefix + "damage", {&row, "durable_damage_hp"})) {
    if (!draft.take(prefix + "damage", {&row, "damage_hp"})) {
      draft.require({&row, "durable_damage_hp"}, "an explosion needs it or damage_hp");
    }
    draft.assume_as_set(prefix + "damage", "no durable damage is given");
  }
  if (draft.value_at({&row, "shrapnel_count"}, 0) > 0) {
    draft.require({&row, "shrapnel_projectile_type"}, "its shrapnel needs it");
  }
}

/// What neither table is there to give comes from the payload that the weapon had, or is left out.
template <class T>
class PayloadReader {
 public:
  PayloadReader(WeaponDraft<T>& draft, const IndexedTable& damage, const IndexedTable& explosions,
                std::vector<std::string>& warnings)
      : draft_(draft), damage_(damage), explosions_(explosions), warnings_(warnings) {}

  /// `rows` are all of the weapon's, `primary` among them.
  void read_rounds(const Row& primary, const std::vector<const Row*>& rows) {
    payload_.round = {};
    payload_.others.clear();
    read_round(payload_.round, "payload.round", primary);
    std::vector<std::tuple<RoundUse, Real<T>, const Row*>> replacements;
    for (const Row* row : rows) {
      const auto [use, from] = use_of(*draft_.accept(row));
      if (use != RoundUse::explosion) replacements.emplace_back(use, from, row);
      if (role_of(*row) == "explosion_arc") arcs_.push_back(row);
    }
    std::sort(replacements.begin(), replacements.end());
    for (const auto& [use, from, row] : replacements) {
      const OtherRound<T>* last = payload_.others.empty() ? nullptr : &payload_.others.back();
      if (use == RoundUse::heat && last != nullptr && last->use == use && last->from == from) {
        draft_.refuse(row->problem("role", "the weapon has another row for this heat"));
      }
      draft_.require({row, "projectile_type"}, "a hit finds this round by it");
      add_other(*row, {use, from, {}, draft_.config.ballistics});
    }
  }

  /// Those of the rounds and of the overload, then what those send, and so on.
  void read_explosions() {
    payload_.explosions.clear();
    drop_sent_rounds();
    reach_from(payload_.round, "payload.round");
    reach(payload_.overload_explosion, "payload.overload_explosion");
    for (std::size_t i = 0; i < payload_.others.size(); ++i) {
      reach_from(payload_.others[i].round, fmt::format("payload.others[{}].round", i));
    }
  }

  /// `path` leads to `ballistics`. What the row leaves empty stays.
  void read_flight(BallisticsConfig<T>& ballistics, const std::string& path, const Row& row) {
    draft_.take_filled(path + ".", flight_columns, row);
    read_mass_and_drag(draft_, ballistics, path, row);
    if (draft_.problem || has_bad_number(ballistics)) return;
    const std::int64_t needed = ballistic_substeps_needed(ballistics);
    if (needed <= ballistics.substeps) return;
    draft_.credit(path + ".substeps", {&row, "drag_cd"});
    if (needed > max_ballistic_substeps) return;
    ballistics.substeps = static_cast<std::uint32_t>(needed);
    draft_.assume_as_set(path + ".substeps", "the fewest that its drag needs");
  }

 private:
  /// A fault in a number itself, before which its substeps mean nothing.
  static bool has_bad_number(const BallisticsConfig<T>& ballistics) {
    const Validation error = validate(ballistics);
    return error && error->field.view() != "substeps";
  }

  /// When the weapon fires this row instead of its primary; `explosion` if it never does.
  std::pair<RoundUse, Real<T>> use_of(const Row& row) {
    const std::string role = role_of(row);
    const ChargeConfig<T>& charge = draft_.config.charge;
    const std::array<std::pair<const char*, Real<T>>, 3> charges{
        {{"charge_min", 0}, {"charge_full", charge.ordinary}, {"charge_over", charge.upper}}};
    std::string reason = "nothing selects it";
    bool is_known = role == "alternate" || role == "second_tube" || role.rfind("every_", 0) == 0;
    for (const auto& [name, from] : charges) {
      if (role != name) continue;
      if (draft_.config.charged) return {RoundUse::charge, from};
      reason = "the weapon has no charge";
      is_known = true;
    }
    constexpr std::string_view heat = "heat_";
    if (role.rfind(heat, 0) == 0) {
      const Result<T> from = parse_number<T>(role.substr(heat.size()));
      if (from.ok()) return {RoundUse::heat, *from};
    }
    if (is_known) {
      draft_.assume("payload." + role, "never fired", reason);
    } else if (role != "primary" && role != "explosion_arc" && role != "shrapnel") {
      draft_.refuse(row.problem(
          "role", unknown_name("role", row.text("role"),
                               {"primary", "charge_min", "charge_full", "charge_over", "heat_50",
                                "shrapnel", "explosion_arc", "alternate", "second_tube"})));
    }
    return {RoundUse::explosion, 0};
  }

  /// `path` leads to `round`.
  void read_round(RoundConfig<T>& round, const std::string& path, const Row& row) {
    const std::string prefix = path + ".";
    draft_.credit(path, {&row});
    draft_.take_filled(prefix, round_columns, row);
    draft_.take_filled(prefix + "hit.", effect_columns, row);
    if (flies(row)) draft_.take_or_assume(prefix, contact_columns, row);
    if (!draft_.take(prefix + "hit.damage", {&row, "damage_hp"})) {
      if (row.has("durable_damage_hp")) {
        draft_.require({&row, "damage_hp"}, "a round with durable damage needs it");
      }
      return draft_.assume_as_set(prefix + "hit.damage", "it has no damage record");
    }
    if (!draft_.take(prefix + "hit.durable_damage", {&row, "durable_damage_hp"})) {
      round.hit.durable_damage = round.hit.damage;
      draft_.assume_as_set(prefix + "hit.durable_damage", "its damage");
    }
    for (std::size_t band = 0; band < penetration_columns.size(); ++band) {
      const FieldColumn& entry = penetration_columns[band];
      if (draft_.take(prefix + entry.field, {&row, entry.column})) continue;
      if (band > 0) round.hit.penetration[band] = round.hit.penetration[band - 1];
      draft_.assume_as_set(prefix + entry.field, band > 0 ? "as the band before" : "");
    }
  }

  static bool flies(const Row& row) {
    return row.has("kind") ? name_key(row.text("kind")) == "projectile" : row.has("speed_mps");
  }

  /// `other` has what the row does not give.
  void add_other(const Row& row, const OtherRound<T>& other) {
    const std::string path = fmt::format("payload.others[{}]", payload_.others.size());
    if (!payload_.others.push_back(other)) {
      return draft_.refuse(row.problem(
          "role", fmt::format("a weapon has at most {} rounds besides its primary, shrapnel and "
                              "arcs included",
                              payload_.others.capacity())));
    }
    OtherRound<T>& added = payload_.others.back();
    draft_.credit(path, {&row});
    read_round(added.round, path + ".round", row);
    if (role_of(row) == "explosion_arc") added.round.projectile_type = other.round.projectile_type;
    if (flies(row)) read_flight(added.ballistics, path + ".ballistics", row);
    if (role_of(row) == "shrapnel") {
      draft_.require({&row, "speed_mps"}, "shrapnel needs it");
      if (!row.has("lifetime_s")) draft_.assume_as_set(path + ".ballistics.lifetime");
    }
    const std::uint32_t type = added.round.projectile_type;
    const RoundConfig<T>& namesake =
        type == payload_.round.projectile_type ? payload_.round : payload_.round_of(type);
    if (first_difference(namesake.hit, added.round.hit)) {
      draft_.refuse(row.problem("projectile_type",
                                fmt::format("another of the weapon's rounds has the type {} too, "
                                            "so a hit could not tell them apart",
                                            type)));
    }
  }

  /// They come back with the explosions that send them.
  void drop_sent_rounds() {
    for (std::size_t i = payload_.others.size(); i-- > 0;) {
      if (payload_.others[i].use == RoundUse::explosion) payload_.others.erase(i);
    }
  }

  /// At the cell that gave `field`; for a number that the weapon already had, at `table`.
  Problem problem_of(const std::string& field, const IndexedTable& table,
                     const std::string& cause) {
    const Cell& cell = draft_.sources[field];
    if (cell.row != nullptr) return cell.row->problem(cell.column, cause);
    return {table.file(), 0, "", field + ": " + cause};
  }

  void leave_out(std::uint32_t& number, const std::string& field, const std::string& cause) {
    warnings_.push_back(problem_of(field, {}, cause + ", so it is left out").message());
    number = 0;
    draft_.assume_as_set(field, cause);
  }

  void reach_from(RoundConfig<T>& round, const std::string& path) {
    reach(round.impact_explosion, path + ".impact_explosion");
    reach(round.expiry_explosion, path + ".expiry_explosion");
  }

  /// `field` leads to `number`.
  void reach(std::uint32_t& number, const std::string& field) {
    if (number == 0 || payload_.explosion(number) != nullptr) return;
    const ExplosionConfig<T>* kept = explosions_.is_present() ? nullptr : before_.explosion(number);
    const Row* row = draft_.accept(row_numbered(explosions_, "explosion", number));
    if (kept == nullptr && !explosions_.is_present()) {
      return leave_out(number, field, fmt::format("explosion {} needs an explosion table", number));
    }
    if (kept == nullptr && row == nullptr) {
      return draft_.refuse(problem_of(
          field, explosions_,
          fmt::format("explosion {} is not in {}", number, printable(explosions_.file()))));
    }
    const std::string path = fmt::format("payload.explosions[{}]", payload_.explosions.size());
    if (!payload_.explosions.push_back(kept != nullptr ? *kept : ExplosionConfig<T>{})) {
      return draft_.refuse(problem_of(
          field, explosions_,
          fmt::format("a weapon reaches at most {} explosions", payload_.explosions.capacity())));
    }
    if (row != nullptr) {
      draft_.credit(path, {row});
      read_explosion(draft_, path + ".", *row);
    }
    ExplosionConfig<T>& blast = payload_.explosions.back();
    if (blast.shrapnel_count > 0) add_shrapnel(blast, path);
    if (blast.arc_type != 0) add_arc(blast, path);
  }

  /// With no damage table, the weapon's own round of that type. False if it had none.
  bool keep_sent_round(std::uint32_t& type, const std::string& field) {
    const OtherRound<T>* kept = before_.other(type);
    if (kept != nullptr && payload_.others.push_back(*kept)) return true;
    leave_out(type, field, fmt::format("round {} needs a damage table", type));
    return false;
  }

  void add_shrapnel(ExplosionConfig<T>& blast, const std::string& path) {
    const std::string field = path + ".shrapnel_type";
    if (payload_.other(blast.shrapnel_type) != nullptr) return;
    if (!damage_.is_present()) {
      if (!keep_sent_round(blast.shrapnel_type, field)) blast.shrapnel_count = 0;
      return;
    }
    const Row* row =
        draft_.accept(row_numbered(damage_, "projectile_type", blast.shrapnel_type, "shrapnel"));
    OtherRound<T> piece;
    piece.ballistics.drag = 0;
    if (row != nullptr) return add_other(*row, piece);
    draft_.refuse(problem_of(field, damage_,
                             fmt::format("{} has no shrapnel row with the projectile type {}",
                                         printable(damage_.file()), blast.shrapnel_type)));
  }

  void add_arc(ExplosionConfig<T>& blast, const std::string& path) {
    const std::string field = path + ".arc_type";
    const bool has_round = payload_.other(blast.arc_type) != nullptr;
    if (!damage_.is_present()) {
      if (const ExplosionConfig<T>* kept = before_.explosion(blast.number)) {
        blast.arc_distance = kept->arc_distance;
      }
      if (!has_round) keep_sent_round(blast.arc_type, field);
      return;
    }
    const Row* row = draft_.accept(only_row(arcs_, "role", "its explosion_arc", "remove one"));
    if (row == nullptr) {
      return draft_.refuse(problem_of(
          field, damage_,
          fmt::format("{} has no explosion_arc row for the weapon", printable(damage_.file()))));
    }
    if (!draft_.take(path + ".arc_distance", {row, "range_m"})) {
      draft_.assume_as_set(path + ".arc_distance");
    }
    if (has_round && arc_types_.count(blast.arc_type) != 0) return;
    arc_types_.insert(blast.arc_type);
    OtherRound<T> arc;
    arc.round.projectile_type = blast.arc_type;
    add_other(*row, arc);
  }

  WeaponDraft<T>& draft_;
  const IndexedTable& damage_;
  const IndexedTable& explosions_;
  std::vector<std::string>& warnings_;
  WeaponPayload<T>& payload_ = draft_.config.payload;
  const WeaponPayload<T> before_ = payload_;
  std::vector<const Row*> arcs_;
  std::set<std::uint32_t> arc_types_;  ///< that have their round
};

}  // namespace aimstep::io::detail
