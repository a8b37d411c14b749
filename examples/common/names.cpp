#include "common/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace aimstep::tool {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::size_t longest_quoted = 80;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = costs[j];
      costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
    }
  }
  return costs.back();
}

/// The length of the UTF-8 character that starts `text`, or 0 if XML would not accept it.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  unsigned code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return overlong || reserved || code > 0x10FFFF ? 0 : length;
}

/// The length of the space that `text` is, ends with (`at_end`) or starts with; 0 if none.
std::size_t space_length(std::string_view text, bool at_end) {
  if (text.empty()) return 0;
  const char edge = at_end ? text.back() : text.front();
  if (edge == ' ' || edge == '\t' || edge == '\r' || edge == '\n') return 1;
  if (text.size() < 2) return 0;
  return text.substr(at_end ? text.size() - 2 : 0, 2) == no_break_space ? 2 : 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t length = space_length(text, false)) text.remove_prefix(length);
  while (const std::size_t length = space_length(text, true)) text.remove_suffix(length);
  return text;
}

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::string name_key(std::string_view name) {
  std::string key;
  bool between_words = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    char letter = name[i];
    if (name.substr(i, 2) == no_break_space) {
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

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string key = name_key(name.substr(0, longest_quoted));
  std::string nearest;
  std::size_t lowest_cost = std::string::npos;
  for (const std::string& candidate : known) {
    const std::string other = name_key(candidate.substr(0, longest_quoted));
    // A name that was only cut short, such as `falloff`, counts as under two edits away.
    const bool is_part = key.size() >= 3 && other.find(key) != std::string::npos;
    // Swapped letters are a likelier slip than their two edits suggest.
    const bool is_shuffled =
        std::is_permutation(key.begin(), key.end(), other.begin(), other.end());
    const std::size_t distance = edit_distance(key, other);
    const std::size_t edits = is_shuffled ? (distance + 1) / 2 : distance;
    const std::size_t cost = is_part ? std::min(edits * 100, 100 + edits) : edits * 100;
    if (cost < lowest_cost && !candidate.empty()) {
      lowest_cost = cost;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string text = fmt::format("unknown {} {}", kind, in_quotes(name));
  const std::string nearest = nearest_name(name, known);
  return nearest.empty() ? text : fmt::format("{}; did you mean {}?", text, in_quotes(nearest));
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0) {
      result += "\xEF\xBF\xBD";
    } else if (static_cast<unsigned char>(text[0]) < 0x20 || text[0] == 0x7F) {
      result += ' ';
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("'{}{}'", printable(text.substr(0, longest_quoted)),
                     text.size() > longest_quoted ? "..." : "");
}

}  // namespace aimstep::tool
