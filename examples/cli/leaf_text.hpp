#pragma once

#include <string>

#include "aimstep/io/number.hpp"

namespace aimstep::tool {

/// Of a number, a flag or an enum.
template <class Leaf>
std::string leaf_text(Leaf leaf) {
  return io::field_text(*get_field(leaf, ""));
}

}  // namespace aimstep::tool
