#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/text.hpp"

namespace aimstep::tool {

/// The trimmed parts between commas.
inline std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parts.emplace_back(io::trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

}  // namespace aimstep::tool
