// The catalogue of formulas. Each calls the library's own function. Bad input throws BadInput.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/core/vector.hpp"

namespace aimstep::tool {

enum class Precision : std::uint8_t { in_float, in_double };

enum class Kind : std::uint8_t { number, vector, whole, flag };

/// An argument or an output.
struct Parameter {
  const char* name;
  const char* unit = "";
  Range range = between(-largest_size, largest_size);
  Kind kind = Kind::number;
  const char* fallback = nullptr;  ///< as it would be typed; none if the argument is required

  std::size_t size() const { return kind == Kind::vector ? 3 : 1; }
  Parameter or_else(const char* text) const { return {name, unit, range, kind, text}; }
};

/// A double holds any float exactly, so this serves both precisions.
struct Value {
  Value() = default;
  template <class T>
  Value(Real<T> number) : parts{number.raw(), 0, 0} {}
  template <class T>
  Value(const Vec3<T>& vector) : parts{vector.x.raw(), vector.y.raw(), vector.z.raw()} {}
  Value(bool flag) : parts{flag ? 1.0 : 0.0, 0, 0} {}

  std::array<double, 3> parts{};
  std::uint64_t whole = 0;  ///< a whole argument, which may need all 64 bits
};

using Arguments = std::map<std::string_view, Value>;  ///< by their parameters' names
using Outputs = std::vector<Value>;                   ///< in their parameters' order

struct Formula {
  const char* name;
  const char* summary;
  Evidence evidence;
  const char* header;    ///< under aimstep/
  const char* function;  ///< that it calls
  const char* equation;
  std::vector<Parameter> arguments;
  std::vector<Parameter> outputs;
  std::function<Outputs(const Arguments&)> compute;  ///< unchecked: call `evaluate`
  Precision precision = Precision::in_float;
};

/// In order of name.
const std::vector<Formula>& catalogue(Precision precision);
const Formula& find_formula(std::string_view name, Precision precision);
const Parameter& find_argument(const Formula& formula, std::string_view name);

/// Reads `x,y,z`, a decimal or hex number rounded once to the precision, or a flag.
Value parse_value(const Parameter& parameter, std::string_view text, Precision precision);
/// Reads words of the form `key=value`.
Arguments parse_arguments(const Formula& formula, const std::vector<std::string>& words);

/// Fills in fallbacks, checks the arguments, computes, and checks the results. Only `math.*` may
/// give an infinity.
Outputs evaluate(const Formula& formula, Arguments arguments);

/// Such as "above 0"; empty for any number that the library takes.
std::string describe_range(const Parameter& parameter);

}  // namespace aimstep::tool
