// How far apart two names are.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace aimstep::io::detail {

/// Swapping two neighbours is one edit.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), std::size_t{0});
  std::vector<std::size_t> above = costs;
  std::vector<std::size_t> two_above = costs;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(costs);
    costs[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      costs[j] = std::min<std::size_t>({replaced, above[j] + 1, costs[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        costs[j] = std::min<std::size_t>(costs[j], two_above[j - 2] + 1);
      }
    }
  }
  return costs.back();
}

/// In hundredths of an edit; npos if more than a third of the letters would have to change.
inline std::size_t cost_of_guess(const std::string& key, const std::string& other) {
  const std::size_t edits = edit_distance(key, other);
  // A name that is only a part, such as `falloff`, or too long, counts as under two edits away.
  const bool is_part = key.size() >= 3 && ("_" + other).find("_" + key) != std::string::npos;
  const bool runs_on = other.size() * 2 > key.size() && key.rfind(other, 0) == 0;
  if (is_part) return std::min<std::size_t>(edits * 100, 100 + edits);
  if (runs_on) return std::min<std::size_t>(edits * 100, 199);
  return edits * 3 <= std::max<std::size_t>(key.size(), other.size()) ? edits * 100
                                                                      : std::string::npos;
}

/// Whether each word of `key` is at least three letters of that word of `other`, or all of it.
inline bool abbreviates(std::string_view key, std::string_view other) {
  const std::string_view word = key.substr(0, key.find('_'));
  const std::string_view whole = other.substr(0, other.find('_'));
  if (word != whole && (word.size() < 3 || whole.rfind(word, 0) != 0)) return false;
  if (word == key || whole == other) return word == key && whole == other;
  return abbreviates(key.substr(word.size() + 1), other.substr(whole.size() + 1));
}

/// A new letter makes a short word into another word, such as `patch` or `model`.
inline bool is_slip_of(const std::string& key, const std::string& other) {
  const std::size_t most = other.size() < 12 ? 1 : 2;
  if (key.size() < 3 || key.size() > other.size() + most || other.size() > key.size() + most) {
    return false;
  }
  const bool has_new_letter = key.find_first_not_of(other + "_") != std::string::npos;
  return (other.size() > 5 || !has_new_letter) && edit_distance(key, other) <= most;
}

}  // namespace aimstep::io::detail
