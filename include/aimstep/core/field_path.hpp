// Gets and sets any field by its path, such as `weapons[0].fire.rpm`. An item is `[0]` or `.0`. A
// list's length is the list's own path, with or without `.size` or `.count`. "" is the whole value.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "aimstep/core/validate.hpp"

namespace aimstep {

enum class FieldKind : std::uint8_t { float32, float64, whole, flag, choice, list, array, group };

constexpr auto enum_names(FieldKind /*tag*/) {
  return std::array{"float32", "float64", "whole", "flag", "choice", "list", "array", "group"};
}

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

template <class S>
struct FieldNameCollector {
  std::array<const char*, field_count<S>()> names{};
  std::size_t count = 0;

  template <class Member>
  constexpr void operator()(const char* name, Member /*member*/, FieldInfo /*info*/ = {}) {
    names[count++] = name;
  }
};

template <class Node>
constexpr auto collect_names() {
  if constexpr (std::is_enum_v<Node>) {
    return enum_names(Node{});
  } else if constexpr (std::is_same_v<Node, bool>) {
    return std::array{"false", "true"};
  } else if constexpr (has_fields<Node> && !is_list<Node>) {
    FieldNameCollector<Node> collector;
    Node::fields(collector);
    return collector.names;
  } else {
    return std::array<const char*, 0>{};
  }
}

template <class Node>
inline constexpr auto names_in = collect_names<Node>();

template <class Node>
FieldValue describe_field(const Node& node, const FieldInfo& info) {
  FieldValue field;
  field.names = names_in<Node>.data();
  field.name_count = names_in<Node>.size();
  field.info = info;
  const auto count = [&](FieldKind kind, auto value, std::uint64_t most) {
    field.kind = kind;
    field.number = value;
    field.whole = word_of(value);
    field.most = most;
  };
  if constexpr (is_real<Node>) {
    field.kind = std::is_same_v<Node, Real<float>> ? FieldKind::float32 : FieldKind::float64;
    field.number = real_cast<double>(node);
  } else if constexpr (std::is_enum_v<Node>) {
    count(FieldKind::choice, static_cast<std::int64_t>(node), field.name_count - 1);
  } else if constexpr (std::is_integral_v<Node>) {
    count(std::is_same_v<Node, bool> ? FieldKind::flag : FieldKind::whole, node,
          word_of((std::numeric_limits<Node>::max)()));
    field.least = static_cast<std::int64_t>(word_of(std::numeric_limits<Node>::lowest()));
  } else if constexpr (is_list<Node>) {
    count(FieldKind::list, node.size(), Node::capacity());
  } else if constexpr (is_fixed_array<Node>) {
    count(FieldKind::array, node.size(), node.size());
    field.least = static_cast<std::int64_t>(node.size());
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

struct FieldGetter {
  FieldValue field{};

  template <class Node>
  void operator()(const Node& node, const FieldInfo& info) {
    field = describe_field(node, info);
  }
};

struct FieldSetter {
  GivenValue value;
  Text problem{};

  template <class Node>
  void operator()(Node& node, const FieldInfo& info) {
    problem = fit_to_field(value, describe_field(node, info));
    if (!problem.empty()) return;
    if constexpr (is_real<Node>) {
      node = real_cast<decltype(node.raw())>(value.number);
    } else if constexpr (is_leaf<Node>) {
      node = static_cast<Node>(static_cast<std::int64_t>(*value.whole));
    } else if constexpr (is_list<Node>) {
      node.resize(static_cast<std::size_t>(*value.whole));
    }
  }
};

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

/// Calls `use(node, info)` on what `path` leads to. False if it leads nowhere.
template <class V, class Use>
bool follow_path(V& value, std::string_view path, const FieldInfo& info, Use& use) {
  using Plain = std::remove_const_t<V>;
  bool found = path.empty();
  if constexpr (is_list<Plain>) found = found || names_a_length(path);
  if (found) {
    use(value, info);
    // NOLINTNEXTLINE(bugprone-branch-clone): for a leaf, both branches are discarded
  } else if constexpr (is_fixed_array<Plain> || is_list<Plain>) {
    std::size_t index = 0;
    const auto rest = path_after_index(path, value.size(), index);
    if (!rest) return false;
    const auto follow = [&](auto& item) { found = follow_path(item, *rest, info, use); };
    if constexpr (is_list<Plain>) {
      with_item(value, index, follow);
    } else {
      follow(value[index]);
    }
  } else if constexpr (!is_leaf<Plain>) {
    for_each_field<Plain>(
        [&](const char* name, auto member, const FieldInfo& own = FieldInfo(nullptr)) {
          if (found || *name != path[0]) return;
          const auto rest = path_after(path, name);
          found = rest && follow_path(value.*member, *rest, own.unit != nullptr ? own : info, use);
        });
  }
  return found;
}

}  // namespace detail

/// Nothing if there is no such field, or the index is past the end.
template <class V>
std::optional<FieldValue> get_field(const V& value, std::string_view path) {
  detail::FieldGetter getter;
  if (!detail::follow_path(value, path, {}, getter)) return std::nullopt;
  return getter.field;
}

/// `to` is a number, a bool, an enum or a choice's name; beyond 2^62, use an integer type. A list's
/// new items take their defaults. After an error nothing has changed. It checks only that the field
/// can hold the value, so `validate` the whole after the last change.
template <class V, class Value>
[[nodiscard]] Validation set_field(V& value, std::string_view path, const Value& to) {
  detail::FieldSetter setter{detail::given_value(to)};
  if (!detail::follow_path(value, path, {}, setter)) setter.problem = detail::names_nothing;
  if (setter.problem.empty()) return std::nullopt;
  return ConfigError{Text() << path, setter.problem};
}

}  // namespace aimstep
