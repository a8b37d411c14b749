// Numbers from text and to text, whatever the locale.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>

#include "aimstep/core/field_path.hpp"
#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io {

/// Reads a finite decimal or hex float, rounded once to T (float or double). Subnormals and the
/// sign of zero are kept.
template <class T = double>
Result<T> parse_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  std::string digits(trimmed(text));
  if (digits.empty()) return problem("a number is missing");
  if (digits.rfind(typeset_minus, 0) == 0) digits.replace(0, typeset_minus.size(), "-");

  // strtod wants the host's decimal mark. from_chars would not, but libc++ lacks it for floats.
  const std::string_view mark = std::localeconv()->decimal_point;
  const bool has_other_mark = mark != "." && digits.find(mark) != std::string::npos;
  if (const auto point = digits.find('.'); point != std::string::npos)
    digits.replace(point, 1, mark);
  char* end = nullptr;
  T value = 0;
  if constexpr (std::is_same_v<T, float>) {
    value = std::strtof(digits.c_str(), &end);
  } else {
    value = std::strtod(digits.c_str(), &end);
  }
  if (has_other_mark || end != digits.c_str() + digits.size()) {
    return problem(in_quotes(text) + " is not a number");
  }
  if (is_finite(Real<T>::exactly(value))) return value;
  const bool is_word = digits.find_first_of("nN") != std::string::npos;  // inf, nan
  const std::string type = std::is_same_v<T, float> ? "float" : "double";
  return problem(in_quotes(text) + (is_word ? " is not finite" : " is not finite as a " + type));
}

/// A choice or a flag by its name, and a number with the fewest digits that read back the same.
inline std::string field_text(const FieldValue& field) {
  if (field.kind == FieldKind::choice || field.kind == FieldKind::flag) {
    return field.whole < field.name_count ? field.names[field.whole] : "unknown";
  }
  if (field.kind == FieldKind::float32)
    return fmt::format("{}", real_cast<float>(field.number).raw());
  if (field.kind == FieldKind::float64) return fmt::format("{}", field.number.raw());
  return field.number < 0 ? std::to_string(static_cast<std::int64_t>(field.whole))
                          : std::to_string(field.whole);
}

}  // namespace aimstep::io
