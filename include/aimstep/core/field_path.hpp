// Gets and sets any field by its path, such as `weapons[0].fire.rpm`. An item is `[0]` or `.0`. A
// list's length is the list's own path, with or without `.size` or `.count`. "" is the whole value.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "aimstep/core/validate.hpp"

namespace aimstep {

/// What a path leads to. It is a copy, and outlives the value that it was taken from.
struct FieldValue {
  FieldKind kind = FieldKind::group;
  Real<double> number = 0;  ///< or a flag's 0 or 1, a choice's position, a list's or array's length
  std::uint64_t whole = 0;  ///< the same for all but a real, with all 64 bits; sign-extended
  std::int64_t least = 0;   ///< that `whole` can be, by its type or its capacity
  std::uint64_t most = 0;
  const char* const* names = nullptr;  ///< of a choice's or a flag's values, or a group's fields
  std::size_t name_count = 0;
  FieldInfo info{};
};

namespace detail {

inline constexpr const char* names_nothing = "is not a field";
inline constexpr const char* names_a_group = "is a group: name one of its fields or elements";

inline FieldValue describe_field(const FieldNode& node, const FieldInfo& info) {
  const FieldLayout& layout = node.layout();
  FieldValue field;
  field.kind = layout.kind;
  field.names = layout.names;
  field.name_count = layout.name_count;
  field.info = info;
  if (node.has_items()) {
    field.number = field.whole = node.size();
    field.most = layout.capacity;
    if (layout.kind == FieldKind::array) field.least = static_cast<std::int64_t>(field.most);
  } else if (node.is_leaf()) {
    field.number = node.with_number([](auto number) { return real_cast<double>(number); });
    if (!node.is_real()) field.whole = node.word();
    if (layout.name_count > 0) field.most = layout.name_count - 1;
  }
  if (layout.kind == FieldKind::whole) {
    field.most = ~std::uint64_t{0} >> (64 - 8 * layout.bytes + (layout.is_signed ? 1 : 0));
    if (layout.is_signed) field.least = static_cast<std::int64_t>(~field.most);
  }
  return field;
}

/// What `set_field` was given, so that a path is followed by the same code whatever its type.
struct GivenValue {
  Real<double> number = 0;
  std::optional<std::uint64_t> whole{};  ///< sign-extended
  std::optional<std::string_view> name{};
};

template <class Value>
GivenValue given_value(const Value& value) {
  if constexpr (std::is_same_v<Value, GivenValue>) {
    return value;
  } else if constexpr (std::is_integral_v<Value>) {
    return {value, word_of(value)};
  } else if constexpr (std::is_floating_point_v<Value>) {
    return given_value(Real<double>(value));
  } else if constexpr (is_real<Value>) {
    GivenValue given{real_cast<double>(value)};
    if (is_finite(value) && given.number == to_integer(given.number)) {
      given.whole = word_of(to_integer(given.number));
    }
    return given;
  } else if constexpr (std::is_enum_v<Value>) {
    return {0, std::nullopt, name_of(value)};
  } else {
    return {0, std::nullopt, std::string_view(value)};
  }
}

/// Why `field` cannot take `value`; empty if it can. A name is replaced by its position.
inline Text fit_to_field(GivenValue& value, const FieldValue& field) {
  if (field.kind == FieldKind::group || field.kind == FieldKind::array) return names_a_group;
  if (value.name) {
    if (field.name_count == 0) return "takes a number, not a choice";
    Text known("must be one of:");
    for (std::size_t i = 0; i < field.name_count; ++i) {
      known << " " << field.names[i];
      if (*value.name == field.names[i]) value.whole = i;
    }
    return value.whole ? Text() : known;
  }
  // Before it is rounded to float, which would turn the smallest and largest into 0 or infinity.
  const bool is_number = field.kind == FieldKind::float32 || field.kind == FieldKind::float64;
  if (is_number || !is_finite(value.number)) return leaf_problem(value.number, {});
  if (value.whole && (value.number < 0 ? static_cast<std::int64_t>(*value.whole) >= field.least
                                       : *value.whole <= field.most)) {
    return {};
  }
  return Text("must be a whole number from ") << field.least << " to " << field.most;
}

/// Why it cannot be done; empty if it has been.
inline Text give_to_field(const FieldNode& node, const FieldInfo& info, GivenValue value) {
  const Text problem = fit_to_field(value, describe_field(node, info));
  if (!problem.empty()) return problem;
  if (node.kind() == FieldKind::float32) {
    node.set_word(word_of(real_cast<float>(value.number)));
  } else if (node.kind() == FieldKind::list) {
    node.resize(static_cast<std::size_t>(*value.whole));
  } else {
    node.set_word(node.is_real() ? word_of(value.number) : *value.whole);
  }
  return {};
}

inline bool names_a_length(std::string_view part) {
  return part == "size" || part == "count";
}

/// What follows `part` in `path`, if that is where the path starts.
inline std::optional<std::string_view> path_after(std::string_view path, std::string_view part) {
  if (path.substr(0, part.size()) != part) return std::nullopt;
  path.remove_prefix(part.size());
  if (path.empty() || path[0] == '[') return path;
  if (path[0] != '.' || path.size() == 1 || path[1] == '[') return std::nullopt;
  return path.substr(1);
}

/// The same for a path that starts with an `index` below `size`.
inline std::optional<std::string_view> path_after_index(std::string_view path, std::size_t size,
                                                        std::size_t& index) {
  const bool bracketed = path[0] == '[';
  if (bracketed) path.remove_prefix(1);
  const auto [end, error] = std::from_chars(path.data(), path.data() + path.size(), index);
  if (error != std::errc() || index >= size) return std::nullopt;
  return path_after(path.substr(static_cast<std::size_t>(end - path.data())), bracketed ? "]" : "");
}

using FieldUse = CallRef<void(const FieldNode&, const FieldInfo&)>;

/// Calls `use(node, info)` on what `path` leads to, if it leads anywhere.
inline void follow_path(const FieldNode& node, std::string_view path, const FieldInfo& info,
                        const FieldUse& use) {
  if (path.empty() || (node.kind() == FieldKind::list && names_a_length(path))) {
    use(node, info);
  } else if (node.has_items()) {
    std::size_t index = 0;
    if (const auto rest = path_after_index(path, node.size(), index))
      node.with_item(index, [&](const FieldNode& item) { follow_path(item, *rest, info, use); });
  } else if (!node.is_leaf()) {
    node.for_each_member([&](const char* name, const FieldNode& member, const FieldInfo* own) {
      if (*name != path[0]) return;
      if (const auto rest = path_after(path, name))
        follow_path(member, *rest, own != nullptr ? *own : info, use);
    });
  }
}

inline std::optional<FieldValue> get_node(const FieldNode& whole, std::string_view path) {
  std::optional<FieldValue> field;
  const auto get = [&](const FieldNode& node, const FieldInfo& info) {
    field = describe_field(node, info);
  };
  follow_path(whole, path, {}, FieldUse(&get));
  return field;
}

inline Validation set_node(const FieldNode& whole, std::string_view path, const GivenValue& to) {
  Text problem = names_nothing;
  const auto set = [&](const FieldNode& node, const FieldInfo& info) {
    problem = give_to_field(node, info, to);
  };
  follow_path(whole, path, {}, FieldUse(&set));
  if (problem.empty()) return std::nullopt;
  return ConfigError{Text() << path, problem};
}

}  // namespace detail

/// Nothing if there is no such field, or the index is past the end.
template <class V>
std::optional<FieldValue> get_field(const V& value, std::string_view path) {
  return detail::get_node(detail::FieldNode::of(value), path);
}

/// `to` is a number, a bool, an enum or a choice's name; beyond 2^62, use an integer type. A list's
/// new items take their defaults. After an error nothing has changed. It checks only that the field
/// can hold the value, so `validate` the whole after the last change.
template <class V, class Value>
[[nodiscard]] Validation set_field(V& value, std::string_view path, const Value& to) {
  return detail::set_node(detail::FieldNode::of(value), path, detail::given_value(to));
}

}  // namespace aimstep
