#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace aimstep::tool {

/// Items with commas between, in lines of 100 columns. Every line starts at column `margin`; the
/// caller fills the first one's.
inline std::string wrapped_list(const std::vector<std::string>& items, std::size_t margin) {
  constexpr std::size_t page_width = 100;
  std::string text;
  std::size_t column = margin;
  for (const std::string& item : items) {
    if (!text.empty()) {
      const bool fits = column + item.size() + 3 <= page_width;
      text += fits ? ", " : ",\n" + std::string(margin, ' ');
      column = fits ? column + 2 : margin;
    }
    text += item;
    column += item.size();
  }
  return text;
}

}  // namespace aimstep::tool
