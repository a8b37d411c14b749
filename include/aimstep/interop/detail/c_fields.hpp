// Reads and writes any field by its path, as a double: that holds every 32-bit value exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "aimstep/interop/detail/c_arguments.hpp"

namespace aimstep::detail::c_api {

/// The same as `path.text() == text`, but it mostly stops at the last name.
inline bool is_path(const FieldPath& path, std::string_view text) {
  const std::string_view ending = path.name != nullptr ? path.name : "]";
  return text.size() >= ending.size() && text.substr(text.size() - ending.size()) == ending &&
         path.text().view() == text;
}

/// Gives the outcome of `use(node)` for the leaf or the list at `wanted_path`.
template <class Value, class Use>
Outcome with_field(Value& value, std::string_view wanted_path, const Use& use) {
  Outcome outcome{AIMSTEP_UNKNOWN_NAME, "is not a field"};
  visit_fields(value, [&](const FieldPath& path, auto& node, const FieldInfo& /*info*/) {
    using Node = std::decay_t<decltype(node)>;
    if (!is_path(path, wanted_path)) return;
    if constexpr (is_leaf<Node> || is_list<Node>) {
      outcome = use(node);
    } else {
      outcome.cause = "is a group: name one of its fields or elements";
    }
  });
  if (outcome.status != AIMSTEP_OK)
    outcome.cause = Text() << wanted_path << " " << outcome.cause.view();
  return outcome;
}

template <class Value>
Outcome read_field(const Value& value, std::string_view path, double& number) {
  return with_field(value, path, [&](const auto& node) {
    using Node = std::decay_t<decltype(node)>;
    if constexpr (is_real<Node>) {
      number = real_cast<double>(node).raw();
    } else if constexpr (is_list<Node>) {
      number = Real<double>(node.size()).raw();
    } else {
      number = Real<double>(static_cast<std::int64_t>(node)).raw();
    }
    return Outcome{};
  });
}

/// A number, or if `choice` is not null, the name of an enum's value.
struct FieldValue {
  Real<double> number = 0;
  const char* choice = nullptr;
};

template <class Enum>
Outcome assign_choice(Enum& node, std::string_view name) {
  constexpr auto names = enum_names(Enum{});
  Text known("must be one of:");
  for (std::size_t i = 0; i < names.size(); ++i) {
    known << " " << names[i];
    if (name != names[i]) continue;
    node = static_cast<Enum>(i);
    return {};
  }
  return {AIMSTEP_UNKNOWN_NAME, known};
}

struct WholeRange {
  std::int64_t low;
  std::int64_t high;
};

template <class Node>
constexpr WholeRange whole_range() {
  if constexpr (is_list<Node>) {
    return {0, static_cast<std::int64_t>(Node::capacity())};
  } else if constexpr (std::is_enum_v<Node>) {
    return {0, static_cast<std::int64_t>(enum_names(Node{}).size()) - 1};
  } else if constexpr (std::is_same_v<Node, bool>) {
    return {0, 1};
  } else {
    constexpr std::int64_t count = std::int64_t{1} << (sizeof(Node) < 8 ? 8 * sizeof(Node) : 53);
    return std::is_signed_v<Node> ? WholeRange{-count / 2, count / 2 - 1}
                                  : WholeRange{0, count - 1};
  }
}

template <class Node>
Outcome assign(Node& node, const FieldValue& value) {
  if constexpr (std::is_enum_v<Node>) {
    if (value.choice != nullptr) return assign_choice(node, value.choice);
  }
  if (value.choice != nullptr) return {AIMSTEP_BAD_VALUE, "takes a number, not a choice"};
  const Real<double> number = value.number;
  if (!is_finite(number)) return {AIMSTEP_BAD_VALUE, "must be finite"};
  if constexpr (is_real<Node>) {
    // Before it is rounded to float, which would turn these into 0 or infinity.
    if (const Text problem = leaf_problem(number, {}); !problem.empty()) {
      return {AIMSTEP_BAD_VALUE, problem};
    }
    node = real_cast<float>(number);
  } else {
    constexpr WholeRange range = whole_range<Node>();
    if (number < range.low || number > range.high || number != to_integer(number)) {
      return {AIMSTEP_BAD_VALUE, Text("must be a whole number from ")
                                     << range.low << " to " << range.high};
    }
    if constexpr (is_list<Node>) {
      node.resize(static_cast<std::size_t>(to_integer(number)));
    } else {
      node = static_cast<Node>(to_integer(number));
    }
  }
  return {};
}

/// It does not validate the whole.
template <class Config>
Outcome write_field(Config& config, std::string_view path, const FieldValue& value) {
  return with_field(config, path, [&](auto& node) { return assign(node, value); });
}

}  // namespace aimstep::detail::c_api
