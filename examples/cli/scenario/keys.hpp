// A scenario's keys, read with aimstep::io. Here a problem is thrown, as BadInput.
#pragma once

#include <fmt/format.h>

#include <cstddef>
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

inline void allow(const Setting& table, const std::vector<std::string>& names,
                  std::vector<std::string> hints = {}) {
  or_throw(table.expect_keys(names, std::move(hints)));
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
