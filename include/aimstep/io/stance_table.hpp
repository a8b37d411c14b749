// A character's speeds, recoil and sway, from a table with one row per stance (docs/tables.md).
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/character/parts.hpp"
#include "aimstep/io/detail/draft.hpp"
#include "aimstep/io/detail/indexed_table.hpp"

namespace aimstep::io {

class StanceTable : public detail::SingleTable {
 public:
  static Result<StanceTable> open(const std::string& path);
  static Result<StanceTable> from_text(const NamedText& table);

  /// `base`, with the fields that the table has cells for changed.
  template <class T>
  Result<CharacterConfig<T>> character(const CharacterConfig<T>& base) const;
};

namespace detail {

/// Each is a column again after `scoped_`.
inline constexpr std::array<FieldColumn, 6> steadiness_columns{
    {{"recoil_still", "recoil.still"},
     {"recoil_moving", "recoil.moving"},
     {"sway_still", "sway.still"},
     {"sway_moving", "sway.moving"},
     {"sway_frequency_still", "sway_frequency.still"},
     {"sway_frequency_moving", "sway_frequency.moving"}}};

/// The other columns, whose fields differ by stance.
inline std::vector<FieldColumn> pace_columns(std::string_view stance) {
  if (stance == "stand") {
    return {{"aim_mps", "speeds.aiming"},
            {"walk_mps", "speeds.walk"},
            {"jog_mps", "speeds.jog"},
            {"sprint_mps", "speeds.sprint"},
            {"turn_scale", "turn_in_place.stand_scale"},
            {"stamina_recovery_s", "stamina.stand_recovery"}};
  }
  if (stance == "crouch") {
    return {{"aim_mps", "speeds.crouch_aiming"},
            {"walk_mps", "speeds.crouch_walk"},
            {"jog_mps", "speeds.crouch"},
            {"sprint_mps", "speeds.crouch_sprint"},
            {"turn_scale", "turn_in_place.crouch_scale"},
            {"stamina_recovery_s", "stamina.crouch_recovery"}};
  }
  return {{"walk_mps", "speeds.prone"}, {"stamina_recovery_s", "stamina.prone_recovery"}};
}

inline std::vector<std::string> stance_table_columns() {
  std::vector<std::string> columns =
      columns_of({"stance"}, steadiness_columns, pace_columns("stand"));
  for (const FieldColumn& entry : steadiness_columns) {
    columns.push_back(std::string("scoped_") + entry.column);
  }
  return columns;
}

template <class T>
void read_stance(Draft<CharacterConfig<T>>& draft, const std::string& stance, const Row& row) {
  for (const auto& [column, field] : steadiness_columns) {
    draft.config.steadiness.enabled |=
        draft.take(fmt::format("steadiness.open.{}.{}", stance, field), {&row, column});
    draft.config.steadiness.enabled |=
        draft.take(fmt::format("steadiness.scoped.{}.{}", stance, field),
                   {&row, std::string("scoped_") + column});
  }
  draft.take_filled("", pace_columns(stance), row);
  if (stance != "prone" || !row.has("turn_scale")) return;
  FacingConfig<T>& facing = draft.config.posture.facing;
  facing.prone_rate_deg = facing.move_rate_deg * draft.value_at({&row, "turn_scale"}, Real<T>(1));
  draft.credit("posture.facing.prone_rate_deg", {&row, "turn_scale"});
}

}  // namespace detail

inline Result<StanceTable> StanceTable::open(const std::string& path) {
  return load<StanceTable>(path, detail::stance_table_columns(), 1);
}

inline Result<StanceTable> StanceTable::from_text(const NamedText& table) {
  return load<StanceTable>(table, detail::stance_table_columns(), 1);
}

template <class T>
Result<CharacterConfig<T>> StanceTable::character(const CharacterConfig<T>& base) const {
  const std::vector<std::string> stances{"stand", "crouch", "prone"};
  detail::Draft<CharacterConfig<T>> draft{base};
  for (const Row& row : table().table.rows) {
    const std::string stance = name_key(row.text("stance"));
    if (std::count(stances.begin(), stances.end(), stance) == 0) {
      return row.problem("stance", unknown_name("stance", row.text("stance"), stances));
    }
    draft.accept(
        detail::only_row(table().rows_sharing(stance), "stance", in_quotes(stance), "remove one"));
    if (draft.problem) return *draft.problem;
    detail::read_stance(draft, stance, row);
  }
  draft.find_fault(nullptr);
  if (draft.problem) return *draft.problem;
  return draft.config;
}

}  // namespace aimstep::io
