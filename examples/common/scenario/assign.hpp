// Fills any of the library's structs from a setting, by its field list.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include "common/scenario/setting.hpp"

namespace aimstep::tool {

template <class V>
void assign(V& value, const Setting& setting);

template <class Leaf>
Leaf leaf_from(const Setting& setting) {
  if constexpr (is_real<Leaf>) {
    return setting.number();
  } else if constexpr (std::is_same_v<Leaf, bool>) {
    return setting.flag();
  } else if constexpr (std::is_enum_v<Leaf>) {
    constexpr auto names = enum_names(Leaf{});
    return static_cast<Leaf>(setting.choice("value", {names.begin(), names.end()}));
  } else {
    using Limits = std::numeric_limits<std::conditional_t<sizeof(Leaf) == 8, std::int64_t, Leaf>>;
    return static_cast<Leaf>(
        setting.whole(std::is_signed_v<Leaf> ? Limits::min() : 0, Limits::max()));
  }
}

/// A list replaces the items. A table with keys such as `2` changes those, or adds the next.
template <class Items>
void assign_items(Items& items, const Setting& setting) {
  std::size_t fewest = items.size();
  std::size_t most = items.size();
  if constexpr (is_list<Items>) {
    fewest = 0;
    most = Items::capacity();
    if (!setting.is(Setting::Type::table)) items.clear();
  }
  const bool by_index = setting.is(Setting::Type::table);
  for (const Setting& item : by_index ? setting.members() : setting.items(fewest, most)) {
    const std::size_t index = key_index(item.name());
    if constexpr (is_list<Items>) {
      if (index == items.size() && index < most) items.resize(index + 1);
    }
    if (index >= items.size()) {
      item.refuse(
          fmt::format("there is no such item in a list of {}, counted from 0", items.size()));
    }
    assign(items[index], item);
  }
}

template <class Struct>
std::vector<std::string> field_names(std::vector<std::string> names = {}) {
  Struct::fields([&](const char* name, auto, const FieldInfo& = {}) { names.emplace_back(name); });
  return names;
}

/// Sets the fields that the table names, and passes over its other keys.
template <class Struct>
void assign_fields(Struct& value, const Setting& table) {
  Struct::fields([&](const char* name, auto member, const FieldInfo& = {}) {
    if (const Setting* setting = table.find(name)) assign(value.*member, *setting);
  });
}

/// A struct takes a table, or a list of all its fields in order, as a vector usually does.
template <class V>
void assign(V& value, const Setting& setting) {
  if constexpr (is_leaf<V>) {
    value = leaf_from<V>(setting);
  } else if constexpr (is_fixed_array<V> || is_list<V>) {
    assign_items(value, setting);
  } else if (setting.is(Setting::Type::table)) {
    setting.allow(field_names<V>());
    assign_fields(value, setting);
  } else {
    const std::vector<std::string> names = field_names<V>();
    if (!setting.is(Setting::Type::list)) {
      setting.refuse(fmt::format("must be a list or a table of {}", fmt::join(names, ", ")));
    }
    auto item = setting.items(names.size(), names.size()).begin();
    V::fields(
        [&](const char*, auto member, const FieldInfo& = {}) { assign(value.*member, *item++); });
  }
}

/// The value of a key that may be left out.
template <class V>
V value_or(const Setting& table, const char* name, V value) {
  if (const Setting* setting = table.find(name)) assign(value, *setting);
  return value;
}

template <class V>
V value_of(const Setting& table, const char* name) {
  V value{};
  assign(value, table.need(name));
  return value;
}

inline double number_or(const Setting& table, const char* name, double value, const Range& range) {
  const Setting* setting = table.find(name);
  return setting != nullptr ? setting->number(range) : value;
}

/// The items of a list that may be left out.
inline const std::vector<Setting>& items_of(const Setting& table, const char* name,
                                            std::size_t most) {
  static const std::vector<Setting> none;
  const Setting* list = table.find(name);
  return list != nullptr ? list->items(0, most) : none;
}

}  // namespace aimstep::tool
