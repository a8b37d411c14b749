// A scenario's keys, read with aimstep::io. Here a problem is thrown, as BadInput.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/assign.hpp"
#include "cli/bad_input.hpp"

namespace aimstep::tool {

using io::Setting;

[[noreturn]] inline void refuse(const Setting& setting, const std::string& cause) {
  throw BadInput(setting.problem(cause));
}

inline void refuse_if(const Setting& setting, const Validation& error) {
  if (error) throw BadInput(setting.problem(*error));
}

template <class V>
V or_refuse(io::Result<V> result, const Setting& setting) {
  if (!result.ok()) refuse(setting, result.problem().message());
  return std::move(*result);
}

/// With no guess to offer it lists the keys, even if they are many.
inline void allow(const Setting& table, const std::vector<std::string>& names,
                  std::vector<std::string> hints = {}) {
  std::optional<io::Problem> problem = table.expect_keys(names, std::move(hints));
  const bool is_bare =
      problem && table.type == Setting::Type::table && problem->cause.back() == '\'';
  if (is_bare) problem->cause += fmt::format(". The choices are {}", fmt::join(names, ", "));
  or_throw(problem);
}

inline const Setting& need(const Setting& table, std::string_view name) {
  const Setting* member = table.find(name);
  if (member == nullptr) refuse(table, fmt::format("the key '{}' is missing", name));
  return *member;
}

inline const std::string& text_of(const Setting& setting) {
  or_throw(setting.expect(Setting::Type::text));
  return setting.text;
}

inline const std::vector<Setting>& items_of(const Setting& list, std::size_t fewest,
                                            std::size_t most) {
  or_throw(list.expect_items(fewest, most));
  return list.children;
}

/// The items of a list that may be left out.
inline const std::vector<Setting>& items_under(const Setting& table, const char* name,
                                               std::size_t most) {
  static const std::vector<Setting> none;
  const Setting* list = table.find(name);
  return list != nullptr ? items_of(*list, 0, most) : none;
}

/// Calls `use` on one item, or on each of a list.
template <class Use>
void for_one_or_each(const Setting* setting, std::size_t most, Use&& use) {
  if (setting == nullptr) return;
  if (setting->type != Setting::Type::list) return use(*setting);
  for (const Setting& item : items_of(*setting, 0, most)) use(item);
}

/// A position in a list, by its number or by its name.
inline std::uint8_t position_among(const Setting& setting, std::string_view kind,
                                   const std::vector<std::string>& names) {
  if (setting.type == Setting::Type::text)
    return static_cast<std::uint8_t>(or_throw(setting.as_choice(kind, names)));
  return static_cast<std::uint8_t>(
      or_throw(setting.as_whole(0, static_cast<std::int64_t>(names.size()) - 1)));
}

/// Text where a table belongs is that table's `name`.
inline const Setting* name_in(const Setting& setting) {
  return setting.type == Setting::Type::table ? setting.find("name") : &setting;
}

template <class Names>
bool has_any(const Setting& table, const Names& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const char* name) { return table.find(name) != nullptr; });
}

/// The tables whose keys describe one thing, such as the file and then a `[[player]]`. The later
/// wins.
using KeyLayers = std::vector<const Setting*>;

inline const Setting* last_of(const KeyLayers& layers, std::string_view name) {
  const Setting* last = nullptr;
  for (const Setting* layer : layers) {
    if (const Setting* found = layer->find(name)) last = found;
  }
  return last;
}

template <class Struct>
void assign_checked(Struct& value, const Setting& table) {
  or_throw(io::assign(value, table));
  refuse_if(table, validate(value));
}

template <class Struct>
std::vector<std::string> field_names(std::vector<std::string> names = {}) {
  Struct::fields([&](const char* name, auto, const FieldInfo& = {}) { names.emplace_back(name); });
  return names;
}

/// Sets the fields that the table names, and passes over its other keys and `except`.
template <class Struct>
void assign_fields(Struct& value, const Setting& table, std::string_view except = {}) {
  static const std::vector<std::string> names = field_names<Struct>();
  for (const std::string& name : names) {
    const Setting* setting = table.find(name);
    if (setting != nullptr && name != except) or_throw(io::assign(value, *setting, name));
  }
}

/// The value of a key that may be left out.
template <class V>
V value_or(const Setting& table, const char* name, V value) {
  if (const Setting* setting = table.find(name)) or_throw(io::assign(value, *setting));
  return value;
}

template <class V>
V value_of(const Setting& table, const char* name) {
  V value{};
  or_throw(io::assign(value, need(table, name)));
  return value;
}

inline double number_or(const Setting& table, const char* name, double value, const Range& range) {
  const Setting* setting = table.find(name);
  return setting != nullptr ? or_throw(setting->as_number(range)) : value;
}

}  // namespace aimstep::tool
