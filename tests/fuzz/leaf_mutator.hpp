// Random bytes in a snapshot or a recording nearly always spoil a field's name. This changes only
// values, so that the damage gets past the decoder and into the step.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace aimstep::fuzz {

class LeafMutator {
 public:
  /// Changes the first named leaf after a random place, if there is one.
  void mutate(std::string& body, std::minstd_rand& random) {
    for (std::size_t at = random() % (body.size() + 1); at < body.size(); ++at) {
      const std::string_view name = name_at(body, at);
      const std::size_t tag = at + 1 + name.size();
      if (name.empty() || tag + 1 + sizeof(std::int64_t) > body.size()) continue;
      if (body[tag] == 'f') return change_float(&body[tag + 1], random);
      if (body[tag] == 'i') return change_integer(&body[tag + 1], random);
      if (body[tag] == 'e') return change_enum(body, tag + 1, choices_[std::string(name)], random);
    }
  }

 private:
  /// Empty unless a length byte and that many letters start here.
  static std::string_view name_at(std::string_view body, std::size_t at) {
    const auto size = static_cast<unsigned char>(body[at]);
    const std::string_view name = body.substr(at + 1, size);
    const bool is_name =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string_view::npos;
    return is_name ? name : std::string_view();
  }

  static void change_float(char* bytes, std::minstd_rand& random) {
    float old = 0;
    std::memcpy(&old, bytes, sizeof old);
    const float power = std::ldexp(1.0F, static_cast<int>(random() % 81) - 40);
    const std::array values{0.0F,  1.0F,   -old,    old / 16, old * 16, old / 2, old * 2,
                            power, -power, 0x1p30F, 0x1p40F,  1e-42F,   3e38F,   std::nanf("")};
    std::memcpy(bytes, &values.at(random() % values.size()), sizeof old);
  }

  static void change_integer(char* bytes, std::minstd_rand& random) {
    constexpr std::array exponents{0, 1, 2, 3, 4, 8, 16, 30, 32, 40, 52};
    const std::int64_t power = std::int64_t{1} << exponents.at(random() % exponents.size());
    const std::array<std::int64_t, 6> values{0, 1, power - 1, power - 1, power, -power};
    std::memcpy(bytes, &values.at(random() % values.size()), sizeof power);
  }

  /// To a value that a field of the same name has had.
  static void change_enum(std::string& body, std::size_t at, std::vector<std::string>& seen,
                          std::minstd_rand& random) {
    const std::string old = body.substr(at, 1 + name_at(body, at).size());
    if (std::find(seen.begin(), seen.end(), old) == seen.end()) seen.push_back(old);
    body.replace(at, old.size(), seen[random() % seen.size()]);
  }

  std::map<std::string, std::vector<std::string>> choices_;
};

}  // namespace aimstep::fuzz
