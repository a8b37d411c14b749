// fmt 9 or newer for every public type. Vectors and quaternions print as `(x, y, z)`, lists as
// `[a, b]`, other structs as `{field: value}` and enums by name. A format spec such as `{:.3f}`
// applies to each real number inside; for an enum or a message it is a string's.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/difference.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep::detail {

template <class V>
inline constexpr bool prints_as_tuple = false;
template <class T>
inline constexpr bool prints_as_tuple<Vec2<T>> = true;
template <class T>
inline constexpr bool prints_as_tuple<Vec3<T>> = true;
template <class T>
inline constexpr bool prints_as_tuple<Quat<T>> = true;

template <class V>
constexpr bool holds_double();

struct DoubleFinder {
  bool found = false;
  template <class Field, class S>
  constexpr void operator()(const char* /*name*/, Field S::* /*member*/, FieldInfo /*info*/ = {}) {
    found = found || holds_double<Field>();
  }
};

/// Decides which precision prints a type's numbers: 0.1f is "0.1" only as a float.
template <class V>
constexpr bool holds_double() {
  if constexpr (is_leaf<V>) {
    return std::is_same_v<V, Real<double>>;
  } else if constexpr (is_fixed_array<V>) {
    return holds_double<typename V::value_type>();
  } else if constexpr (is_list<V>) {
    return holds_double<typename V::Item>();
  } else {
    DoubleFinder finder;
    V::fields(finder);
    return finder.found;
  }
}

template <class V>
class FieldFormatter {
 public:
  template <class ParseContext>
  constexpr auto parse(ParseContext& context) {
    return numbers_.parse(context);
  }

  template <class Context>
  auto format(const V& value, Context& context) const {
    write(value, context);
    return context.out();
  }

 private:
  using Number = std::conditional_t<holds_double<V>(), double, float>;

  template <class Context, class Plain>
  static void put(Context& context, const Plain& plain) {
    context.advance_to(fmt::format_to(context.out(), "{}", plain));
  }

  template <class Node, class Context>
  void write(const Node& node, Context& context) const {
    if constexpr (is_real<Node>) {
      context.advance_to(numbers_.format(real_cast<Number>(node).raw(), context));
    } else if constexpr (is_leaf<Node>) {
      put(context, text_of(FieldNode::of(node)).c_str());
    } else if constexpr (is_fixed_array<Node> || is_list<Node>) {
      write_items(node, context);
    } else {
      write_fields(node, context);
    }
  }

  template <class Items, class Context>
  void write_items(const Items& items, Context& context) const {
    put(context, "[");
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0) put(context, ", ");
      if constexpr (is_fixed_array<Items>) {
        write(items[i], context);
      } else {
        write(items.get(i), context);
      }
    }
    put(context, "]");
  }

  template <class S, class Context>
  void write_fields(const S& value, Context& context) const {
    put(context, prints_as_tuple<S> ? "(" : "{");
    const char* separator = "";
    for_each_field<S>([&]([[maybe_unused]] const char* name, auto member, const FieldInfo& = {}) {
      put(context, std::exchange(separator, ", "));
      if constexpr (!prints_as_tuple<S>) {
        put(context, name);
        put(context, ": ");
      }
      this->write(value.*member, context);
    });
    put(context, prints_as_tuple<S> ? ")" : "}");
  }

  fmt::formatter<Number> numbers_;
};

template <class V, class = void>
inline constexpr bool is_named_enum = false;
template <class V>
inline constexpr bool is_named_enum<V, std::void_t<decltype(enum_names(std::declval<V>()))>> =
    std::is_enum_v<V>;

/// An error such as SkeletonError.
template <class V, class = void>
inline constexpr bool has_message = false;
template <class V>
inline constexpr bool has_message<V, std::enable_if_t<std::is_same_v<decltype(V::message), Text>>> =
    true;

template <class V>
inline constexpr bool prints_as_text =
    is_named_enum<V> || has_message<V> || std::is_same_v<V, Text> || std::is_same_v<V, FieldPath> ||
    std::is_same_v<V, ConfigError> || std::is_same_v<V, Difference>;

template <class V>
std::string printed_text(const V& value) {
  if constexpr (is_named_enum<V>) {
    return name_of(value);
  } else if constexpr (has_message<V>) {
    return value.message.c_str();
  } else if constexpr (std::is_same_v<V, Text>) {
    return value.c_str();
  } else if constexpr (std::is_same_v<V, FieldPath>) {
    return value.text().c_str();
  } else if constexpr (std::is_same_v<V, ConfigError>) {
    return fmt::format("{} {}", value.field.view(), value.reason.view());
  } else {
    return fmt::format("{}{}{} against {} ({} apart)", value.field.view(),
                       value.field.empty() ? "" : ": ", value.left.view(), value.right.view(),
                       value.ulps);
  }
}

template <class V>
inline constexpr bool prints_by_fields = is_real<V> || is_list<V> || has_fields<V>;

}  // namespace aimstep::detail

/// Otherwise fmt's formatter for ranges would compete with the one below.
template <class Item, std::size_t Capacity, class Char>
struct fmt::is_range<aimstep::BoundedArray<Item, Capacity>, Char> : std::false_type {};

template <class V>
struct fmt::formatter<V, char, std::enable_if_t<aimstep::detail::prints_by_fields<V>>>
    : aimstep::detail::FieldFormatter<V> {};

template <class V>
struct fmt::formatter<V, char, std::enable_if_t<aimstep::detail::prints_as_text<V>>>
    : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const V& value, Context& context) const {
    return fmt::formatter<fmt::string_view>::format(aimstep::detail::printed_text(value), context);
  }
};
