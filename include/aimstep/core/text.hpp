#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string_view>
#include <type_traits>

namespace aimstep {

/// A short message that needs no heap. What does not fit is cut off.
class Text {
 public:
  Text() = default;
  Text(const char* text) { *this << text; }

  Text& operator<<(std::string_view text) {
    size_ += text.copy(&characters_[size_], characters_.size() - 1 - size_);
    return *this;
  }

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Text& operator<<(Number number) {
    std::array<char, 32> digits{};
    if constexpr (std::is_floating_point_v<Number>) {
      constexpr int round_trip_digits = sizeof(Number) == sizeof(float) ? 9 : 17;
      std::snprintf(digits.data(), digits.size(), "%.*g", round_trip_digits,
                    static_cast<double>(number));
    } else if constexpr (std::is_signed_v<Number>) {
      std::snprintf(digits.data(), digits.size(), "%lld", static_cast<long long>(number));
    } else {
      std::snprintf(digits.data(), digits.size(), "%llu", static_cast<unsigned long long>(number));
    }
    return *this << digits.data();
  }

  const char* c_str() const { return characters_.data(); }
  std::string_view view() const { return {characters_.data(), size_}; }
  bool empty() const { return size_ == 0; }

 private:
  std::array<char, 160> characters_{};
  std::size_t size_ = 0;
};

}  // namespace aimstep
