// Fills any value that has a field list from a setting.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/core/field_path.hpp"
#include "aimstep/io/setting.hpp"

namespace aimstep::io {

namespace detail {

/// It knows the value only by its paths, so it is compiled once for all types.
class Assigner {
 public:
  template <class V>
  explicit Assigner(V& value)
      : get_([&value](std::string_view path) { return get_field(value, path); }),
        set_([&value](std::string_view path, const Given& to) {
          return set_field(value, path, to);
        }) {}

  std::optional<Problem> assign(const std::string& path, const Setting& setting) const {
    const std::optional<FieldValue> field = get_(path);
    if (!field) return setting.problem("there is no field " + in_quotes(path));
    switch (field->kind) {
      case FieldKind::float32:
      case FieldKind::float64:
        return set(path, setting, setting.as_number());
      case FieldKind::whole:
        return assign_whole(path, *field, setting);
      case FieldKind::flag:
        if (auto bad = setting.expect(Setting::Type::flag)) return bad;
        return set<std::int64_t>(path, setting, setting.whole);
      case FieldKind::choice:
        return set(path, setting, setting.as_choice("value", names_of(*field)));
      case FieldKind::group:
        return assign_group(path, names_of(*field), setting);
      default:
        return assign_items(path, *field, setting);
    }
  }

 private:
  using Given = aimstep::detail::GivenValue;

  static std::vector<std::string> names_of(const FieldValue& field) {
    return {field.names, field.names + field.name_count};
  }

  static std::string below(const std::string& path, const std::string& part) {
    return path.empty() ? part : path + "." + part;
  }

  template <class Number>
  std::optional<Problem> set(const std::string& path, const Setting& setting,
                             const Result<Number>& number) const {
    if (!number.ok()) return number.problem();
    const Validation error = set_(path, aimstep::detail::given_value(*number));
    if (error) return setting.problem(error->reason.c_str());
    return std::nullopt;
  }

  /// TOML's integers end at 2^63 - 1, so a larger one comes as text.
  std::optional<Problem> assign_whole(const std::string& path, const FieldValue& field,
                                      const Setting& setting) const {
    constexpr std::uint64_t largest = INT64_MAX;
    const char* const end = setting.text.data() + setting.text.size();
    std::uint64_t large = 0;
    if (std::from_chars(setting.text.data(), end, large).ptr == end && large > largest) {
      return set<std::uint64_t>(path, setting, large);
    }
    const auto most = static_cast<std::int64_t>(std::min<std::uint64_t>(field.most, largest));
    return set(path, setting, setting.as_whole(field.least, most));
  }

  std::optional<Problem> assign_group(const std::string& path,
                                      const std::vector<std::string>& names,
                                      const Setting& setting) const {
    const bool by_name = setting.type == Setting::Type::table;
    if (!by_name && setting.type != Setting::Type::list) {
      return setting.problem(
          fmt::format("must be a list or a table of {}", fmt::join(names, ", ")));
    }
    auto bad =
        by_name ? setting.expect_keys(names) : setting.expect_items(names.size(), names.size());
    for (std::size_t i = 0; i < names.size() && !bad; ++i) {
      const Setting* member = by_name ? setting.find(names[i]) : &setting.children[i];
      if (member != nullptr) bad = assign(below(path, names[i]), *member);
    }
    return bad;
  }

  std::optional<Problem> assign_items(const std::string& path, const FieldValue& field,
                                      const Setting& setting) const {
    const bool is_list = field.kind == FieldKind::list;
    const auto most = static_cast<std::size_t>(field.most);
    const auto resize = [&](std::size_t size) { (void)set<std::size_t>(path, setting, size); };
    const auto is_length = [&](const Setting& member) {
      return is_list && aimstep::detail::names_a_length(member.name);
    };
    if (setting.type != Setting::Type::table) {
      if (auto bad = setting.expect_items(is_list ? 0 : most, most)) return bad;
      if (is_list) resize(0);
    }
    for (const Setting& member : setting.children) {
      if (!is_length(member)) continue;
      if (auto bad = assign_whole(path, field, member)) return bad;
    }
    for (const Setting& item : setting.children) {
      if (is_length(item)) continue;
      const std::size_t index = key_index(item.name);
      const std::uint64_t size = get_(path)->whole;
      if (is_list && index == size && index < most) {
        resize(index + 1);
      } else if (index >= size) {
        return item.problem(
            fmt::format("there is no such item in a list of {}, counted from 0", size));
      }
      if (auto bad = assign(below(path, item.name), item)) return bad;
    }
    return std::nullopt;
  }

  std::function<std::optional<FieldValue>(std::string_view)> get_;
  std::function<Validation(std::string_view, const Given&)> set_;
};

}  // namespace detail

/// Sets the field of `value` at `path`, by default all of it. A struct takes a table of some of its
/// fields, or a list of all in order, as a vector usually does. A list takes a list, which replaces
/// its items, or a table with keys such as `2`, which change those or add the next, and `size`.
/// It does not validate, and after a problem a part may have been set.
template <class V>
[[nodiscard]] std::optional<Problem> assign(V& value, const Setting& setting,
                                            const std::string& path = "") {
  return detail::Assigner(value).assign(path, setting);
}

}  // namespace aimstep::io
