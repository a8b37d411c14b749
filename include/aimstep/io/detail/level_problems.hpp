// The refusals that the level readers share.
#pragma once

#include <fmt/format.h>

#include "aimstep/io/result.hpp"
#include "aimstep/scene/level_source.hpp"

namespace aimstep::io::detail {

inline Problem too_many_triangles() {
  return problem(fmt::format("it has more than the limit of {} triangles", most_level_triangles));
}

inline Problem no_triangles() {
  return problem("it has no triangles");
}

inline Problem not_utf8() {
  return problem("this is UTF-16 or not text; save it in UTF-8");
}

}  // namespace aimstep::io::detail
