// What the definitions of formulas share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/core/validate.hpp"
#include "cli/bad_input.hpp"
#include "cli/formulas/formula.hpp"

namespace aimstep::tool {

/// Arguments as the library's types.
template <class T>
class In {
 public:
  In(const Arguments& arguments) : arguments_(&arguments) {}

  Real<T> operator()(std::string_view name) const { return part(name, 0); }
  /// Keeps a subnormal too, which a Real would otherwise take as zero.
  Real<T> exactly(std::string_view name) const {
    return Real<T>::exactly(static_cast<T>(part(name, 0)));
  }
  Vec3<T> vector(std::string_view name) const {
    return {part(name, 0), part(name, 1), part(name, 2)};
  }
  std::uint64_t whole(std::string_view name) const { return arguments_->at(name).whole; }
  bool flag(std::string_view name) const { return part(name, 0) != 0; }

 private:
  double part(std::string_view name, std::size_t index) const {
    return arguments_->at(name).parts.at(index);
  }

  const Arguments* arguments_;
};

inline constexpr Range not_negative = between(0, largest_size);
inline constexpr Range positive{true, true, true, 0, largest_size};
inline constexpr Range unit_interval = between(0, 1);

inline constexpr Parameter dt_parameter{"dt", "s", not_negative};
inline constexpr Parameter steps_parameter{"steps", "", between(0, 1'000'000), Kind::whole, "1"};

constexpr Parameter vector_parameter(const char* name, const char* unit = "") {
  return {name, unit, between(-largest_size, largest_size), Kind::vector};
}

constexpr Parameter flag_parameter(const char* name) {
  return {name, "", {}, Kind::flag};
}

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw BadInput(otherwise);
}

inline void require_valid(const Validation& error) {
  if (error) throw BadInput(std::string(error->field.view()) + " " + error->reason.c_str());
}

// Each is instantiated for float and double in its own source file.
template <class T>
std::vector<Formula> core_formulas();
template <class T>
std::vector<Formula> aim_formulas();
template <class T>
std::vector<Formula> weapon_formulas();
template <class T>
std::vector<Formula> projectile_formulas();
template <class T>
std::vector<Formula> body_formulas();
template <class T>
std::vector<Formula> combat_formulas();

}  // namespace aimstep::tool
