// Users' text, on its way in and into a message.
#pragma once

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

namespace aimstep::io {

/// A file's content that is already in memory.
struct NamedText {
  std::string name{};  ///< stands for the file in messages
  std::string text{};
};

namespace detail {

inline constexpr std::string_view no_break_space = "\xC2\xA0";
inline constexpr std::size_t longest_quoted = 80;

/// The length of the space that `text` is, ends with (`at_end`) or starts with; 0 if none.
inline std::size_t space_length(std::string_view text, bool at_end) {
  if (text.empty()) return 0;
  const char edge = at_end ? text.back() : text.front();
  if (edge == ' ' || edge == '\t' || edge == '\r' || edge == '\n') return 1;
  if (text.size() < 2) return 0;
  return text.substr(at_end ? text.size() - 2 : 0, 2) == no_break_space ? 2 : 0;
}

}  // namespace detail

/// Without the spaces at either end, no-break spaces included.
inline std::string_view trimmed(std::string_view text) {
  while (const std::size_t length = detail::space_length(text, false)) text.remove_prefix(length);
  while (const std::size_t length = detail::space_length(text, true)) text.remove_suffix(length);
  return text;
}

/// Valid UTF-8 on one line, that XML accepts: control characters become spaces, and broken bytes
/// U+FFFD.
inline std::string printable(std::string_view text) {
  std::string valid;
  utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::string result;
  for (auto next = valid.cbegin(); next != valid.cend();) {
    std::uint32_t code = utf8::unchecked::next(next);
    if (code < 0x20 || code == 0x7F) code = ' ';
    if (code == 0xFFFE || code == 0xFFFF) code = 0xFFFD;
    utf8::unchecked::append(code, std::back_inserter(result));
  }
  return result;
}

/// Printable, in single quotes, and cut short if it is long: for a message.
inline std::string in_quotes(std::string_view text) {
  return fmt::format("'{}{}'", printable(text.substr(0, detail::longest_quoted)),
                     text.size() > detail::longest_quoted ? "..." : "");
}

}  // namespace aimstep::io
