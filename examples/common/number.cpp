#include "common/number.hpp"

#include <cmath>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "common/names.hpp"

namespace aimstep::tool {

// strtod follows the C locale, which no program here changes. from_chars would not, but libc++
// lacks it for floats.
template <class T>
Result<T> parse_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  std::string digits(trimmed(text));
  if (digits.empty()) return problem("a number is missing");
  if (digits.rfind(typeset_minus, 0) == 0) digits.replace(0, typeset_minus.size(), "-");

  char* end = nullptr;
  T value = 0;
  if constexpr (std::is_same_v<T, float>) {
    value = std::strtof(digits.c_str(), &end);
  } else {
    value = std::strtod(digits.c_str(), &end);
  }
  if (end != digits.c_str() + digits.size()) return problem(in_quotes(text) + " is not a number");
  if (std::isfinite(value)) return value;
  const bool is_word = digits.find_first_of("nN") != std::string::npos;  // inf, nan
  const std::string type = std::is_same_v<T, float> ? "float" : "double";
  return problem(in_quotes(text) + (is_word ? " is not finite" : " is not finite as a " + type));
}

template Result<float> parse_number(std::string_view);
template Result<double> parse_number(std::string_view);

}  // namespace aimstep::tool
