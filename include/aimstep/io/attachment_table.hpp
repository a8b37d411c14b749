// Attachments, from a table with one row each (docs/tables.md).
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/character/attachment.hpp"
#include "aimstep/io/detail/draft.hpp"
#include "aimstep/io/detail/indexed_table.hpp"

namespace aimstep::io {

template <class T = float>
struct TableAttachment {
  std::string name;
  WeaponAttachment<T> config{};  ///< it has passed `validate`
  bool rifle_default = false;    ///< the game's rifle comes with it
  std::vector<Assumption> assumed{};
};

class AttachmentTable : public detail::SingleTable {
 public:
  static Result<AttachmentTable> open(const std::string& path);
  static Result<AttachmentTable> from_text(const NamedText& table);

  /// Only its own row has to be valid. An empty cell changes nothing of a weapon.
  template <class T = float>
  Result<TableAttachment<T>> attachment(std::string_view name) const;
};

namespace detail {

/// That the game's `recoil_` scales are the drift's is our reading (O).
inline constexpr std::array<FieldColumn, 14> attachment_columns{
    {{"slot", "slot"},
     {"ergonomics_add", "ergonomics"},
     {"sway_scale", "sway_scale"},
     {"recoil_h_scale", "drift_scale.x"},
     {"recoil_v_scale", "drift_scale.y"},
     {"climb_h_scale", "climb_scale.x"},
     {"climb_v_scale", "climb_scale.y"},
     {"spread_h_scale", "spread_scale.x"},
     {"spread_v_scale", "spread_scale.y"},
     {"capacity_rounds", "magazine_size"},
     {"spare_start", "spare_start"},
     {"spare_max", "spare_max"},
     {"reload_s", "reload_time"},
     {"magnification", "magnification"}}};

inline std::vector<std::string> attachment_table_columns() {
  return columns_of({"attachment", "slot", "rifle_default"}, attachment_columns);
}

/// 10 for `sniper_scope_10x`; 0 for a name that does not end like that.
inline int magnification_in(std::string_view name) {
  const std::string key = name_key(name);
  const std::string_view word = std::string_view(key).substr(key.rfind('_') + 1);
  if (word.size() < 2 || word.size() > 3 || word.back() != 'x') return 0;
  const std::string_view digits = word.substr(0, word.size() - 1);
  // `1_5x` is what is left of 1.5x.
  const bool follows_digit =
      key.size() > word.size() + 1 && all_digits(key.substr(key.size() - word.size() - 2, 1));
  return all_digits(digits) && !follows_digit ? std::stoi(std::string(digits)) : 0;
}

}  // namespace detail

inline Result<AttachmentTable> AttachmentTable::open(const std::string& path) {
  return load<AttachmentTable>(path, detail::attachment_table_columns(), 2);
}

inline Result<AttachmentTable> AttachmentTable::from_text(const NamedText& table) {
  return load<AttachmentTable>(table, detail::attachment_table_columns(), 2);
}

template <class T>
Result<TableAttachment<T>> AttachmentTable::attachment(std::string_view name) const {
  detail::Draft<WeaponAttachment<T>> draft;
  const Row* row = draft.accept(row_named(name));
  if (row == nullptr) return *draft.problem;
  draft.require({row, "slot"}, "an attachment needs one");
  draft.take_filled("", detail::attachment_columns, *row);
  const int named = detail::magnification_in(row->text("attachment"));
  if (draft.config.slot == AttachmentSlot::optics && !row->has("magnification") && named > 0) {
    draft.config.magnification = named;
    draft.assume_as_set("magnification", "from its name");
  }
  const bool rifle_default = draft.value_at({row, "rifle_default"}, false);
  draft.find_fault(row);
  if (draft.problem) return *draft.problem;
  return TableAttachment<T>{std::string(row->text("attachment")), draft.config, rifle_default,
                            std::move(draft.assumed)};
}

}  // namespace aimstep::io
