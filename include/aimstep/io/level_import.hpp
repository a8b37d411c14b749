// How a model file's axes and unit become ours. It needs neither of the model readers' libraries.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/validate.hpp"

namespace aimstep::io {

/// With `y`, a file's (x, y, z) is our (x, -z, y). With `z` it is taken as it is.
enum class UpAxis : std::uint8_t { y, z };
constexpr auto enum_names(UpAxis /*tag*/) {
  return std::array{"y", "z"};
}

struct LevelImport {
  /// Y is glTF's rule and OBJ's custom. A baked level has our axes already, and is never turned.
  UpAxis up = UpAxis::y;
  Real<double> scale = 1;  ///< metres in one of the file's units

  template <class F>
  static constexpr void fields(F&& f) {
    f("up", &LevelImport::up);
    f("scale", &LevelImport::scale, {"m", Evidence::ours, between(1e-6, 1e6)});
  }
};

}  // namespace aimstep::io
