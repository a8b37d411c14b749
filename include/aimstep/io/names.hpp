// Matching and suggesting the names that users type.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/detail/spelling.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io {

/// Lower case, with one `_` between words: `Speed (mps)` gives `speed_mps`.
inline std::string name_key(std::string_view name) {
  std::string key;
  bool between_words = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    char letter = name[i];
    if (name.substr(i, 2) == detail::no_break_space) {
      letter = ' ';
      ++i;
    }
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    const bool in_word = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                         static_cast<unsigned char>(letter) >= 0x80;
    if (in_word && between_words && !key.empty()) key += '_';
    if (in_word) key += letter;
    between_words = !in_word;
  }
  return key;
}

/// The known name that takes the fewest edits to reach, or "" when none is close.
inline std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string key = name_key(name.substr(0, detail::longest_quoted));
  std::string nearest;
  std::size_t lowest_cost = std::string::npos;
  for (const std::string& candidate : known) {
    std::size_t cost =
        detail::cost_of_guess(key, name_key(candidate.substr(0, detail::longest_quoted)));
    if (const std::size_t dot = candidate.rfind('.'); dot != std::string::npos) {
      const std::string last = name_key(candidate.substr(dot + 1, detail::longest_quoted));
      if (detail::is_slip_of(key, last)) cost = std::min<std::size_t>(cost, 199);
    }
    if (cost < lowest_cost && !candidate.empty()) {
      lowest_cost = cost;
      nearest = candidate;
    }
  }
  return nearest;
}

namespace detail {

/// `; did you mean 'rifle'?`, for the end of a message. Empty if `guess` is.
inline std::string did_you_mean(std::string_view guess) {
  return guess.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(guess));
}

}  // namespace detail

/// `unknown weapon 'rifel'; did you mean 'rifle'?`, where `kind` is "weapon". With no close name,
/// it lists the known ones if they are few.
inline std::string unknown_name(std::string_view kind, std::string_view name,
                                const std::vector<std::string>& known) {
  constexpr std::size_t most_listed = 30;
  std::string text = fmt::format("unknown {} {}", kind, in_quotes(name));
  const std::string nearest = nearest_name(name, known);
  if (!nearest.empty()) return text + detail::did_you_mean(nearest);
  if (known.empty() || known.size() > most_listed) return text;
  for (const std::string& choice : known) {
    text += (&choice == known.data() ? ". The choices are " : ", ") +
            printable(choice.substr(0, detail::longest_quoted));
  }
  return text;
}

namespace detail {

/// The known name that a column of the user's own is unlikely to be so close to, or "": it is a
/// slip of the keyboard away, or is cut short. Stricter than `nearest_name`.
inline std::string mistyped_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string key = name_key(name.substr(0, longest_quoted));
  std::vector<std::string> close;
  for (const std::string& candidate : known) {
    const std::string other = name_key(candidate);
    if (is_slip_of(key, other) || abbreviates(key, other)) close.push_back(candidate);
  }
  const auto nearest =
      std::min_element(close.begin(), close.end(), [&](const auto& a, const auto& b) {
        return edit_distance(key, name_key(a)) < edit_distance(key, name_key(b));
      });
  return nearest == close.end() ? "" : *nearest;
}

}  // namespace detail

}  // namespace aimstep::io
