// The statuses of `get_field` and `set_field`. A double holds every 32-bit value exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "aimstep/core/field_path.hpp"
#include "aimstep/interop/detail/c_arguments.hpp"

namespace aimstep::detail::c_api {

inline bool has_a_number(const std::optional<FieldValue>& field) {
  return field && field->kind != FieldKind::group && field->kind != FieldKind::array;
}

template <class Value>
Outcome read_field(const Value& value, std::string_view path, double& number) {
  const std::optional<FieldValue> field = get_field(value, path);
  if (!has_a_number(field)) {
    return {AIMSTEP_UNKNOWN_NAME, Text() << path << " " << (field ? names_a_group : names_nothing)};
  }
  number = field->number.raw();
  return {};
}

/// `to` is a double or a choice's name. It does not validate the whole.
template <class Config, class Value>
Outcome write_field(Config& config, std::string_view path, Value to) {
  Outcome outcome = outcome_of(set_field(config, path, to));
  if (outcome.status == AIMSTEP_OK) return outcome;
  const std::optional<FieldValue> field = get_field(config, path);
  if (!has_a_number(field) || (std::is_pointer_v<Value> && field->kind == FieldKind::choice)) {
    outcome.status = AIMSTEP_UNKNOWN_NAME;
  }
  return outcome;
}

/// It stops at the first that fails.
template <class Config>
Outcome write_fields(Config& config, const char* const* paths, const double* values,
                     std::uint32_t count) {
  Outcome outcome;
  for (std::uint32_t i = 0; i < count && !outcome.failed(); ++i) {
    outcome = examine(Argument{"path", paths[i]});
    if (!outcome.failed()) outcome = write_field(config, paths[i], values[i]);
  }
  return outcome;
}

}  // namespace aimstep::detail::c_api
