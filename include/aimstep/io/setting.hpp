// A value of a TOML file, which knows where it was written. toml.hpp makes them.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "aimstep/core/validate.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/result.hpp"

namespace aimstep::io {

/// `a.b[2].c` gives a, b, 2 and c.
inline std::vector<std::string> key_parts(std::string_view key) {
  std::vector<std::string> parts(1);
  for (const char letter : key) {
    if (letter == '.' || letter == '[') {
      parts.emplace_back();
    } else if (letter != ']') {
      parts.back() += letter;
    }
  }
  return parts;
}

/// The number that a key such as `2` is; npos for any other key.
inline std::size_t key_index(std::string_view part) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
  return error == std::errc() && end == part.data() + part.size() ? index : std::string::npos;
}

struct Setting {
  enum class Type : std::uint8_t { table, list, text, flag, whole, number, date };

  Type type = Type::table;
  std::shared_ptr<const std::string> file = std::make_shared<const std::string>();
  std::size_t line = 0;  ///< 0 if it is from no file
  std::string key{};     ///< its whole path; empty for the file itself
  std::string name{};    ///< the last part of that; for an item, its index
  std::string text{};
  std::int64_t whole = 0;  ///< or a flag
  Real<double> number = 0;
  std::vector<Setting> children{};  ///< a table's members, or a list's items

  /// An empty table that could be its child, at the file and line of `place`.
  Setting child(const std::string& part, const Setting& place) const {
    return {Type::table, place.file, place.line, key_of(part), part};
  }

  /// Null if it has no such child.
  const Setting* find(std::string_view part) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const Setting& member) { return member.name == part; });
    return found != children.end() ? &*found : nullptr;
  }

  /// Its message is `file:line: key: cause`.
  Problem problem(const std::string& cause) const { return problem_at(*this, key, cause); }
  /// An error in what this setting describes, at the line nearest to the field.
  Problem problem(const ConfigError& error) const;

  [[nodiscard]] std::optional<Problem> expect(Type wanted) const;
  /// A list, or a table whose keys count from 0.
  [[nodiscard]] std::optional<Problem> expect_items(std::size_t fewest, std::size_t most) const;
  /// A table with no other keys. `hints` may be suggested too, but are not allowed.
  [[nodiscard]] std::optional<Problem> expect_keys(const std::vector<std::string>& names,
                                                   std::vector<std::string> hints = {}) const;

  /// Finite, and of a size that the library accepts.
  Result<double> as_number(const Range& range = {}) const;
  Result<std::int64_t> as_whole(std::int64_t low, std::int64_t high) const;
  /// The position of its text among `words`; `kind` names them in a message.
  Result<std::size_t> as_choice(std::string_view kind, const std::vector<std::string>& words) const;

 private:
  std::string key_of(const std::string& part) const {
    if (key.empty()) return part;
    return key_index(part) != std::string::npos ? key + "[" + part + "]" : key + "." + part;
  }

  static Problem problem_at(const Setting& place, const std::string& subject,
                            const std::string& cause) {
    return {printable(*place.file), place.key.empty() ? 0 : place.line, "",
            subject.empty() ? cause : printable(subject) + ": " + cause};
  }
};

inline Problem Setting::problem(const ConfigError& error) const {
  const std::string field(error.field.view());
  const Setting* nearest = this;
  for (const std::string& part : key_parts(field)) {
    const Setting* found = nearest->find(part);
    if (found == nullptr) break;
    nearest = found;
  }
  // A rule between fields may blame one that was left alone, so point at one that was set.
  while (nearest->type == Type::table && !nearest->children.empty()) {
    nearest = &nearest->children.back();
  }
  return problem_at(*nearest, key_of(field), error.reason.c_str());
}

inline std::optional<Problem> Setting::expect(Type wanted) const {
  constexpr std::array names{"a table",        "a list",   "text",          "true or false",
                             "a whole number", "a number", "a date or time"};
  if (type == wanted) return std::nullopt;
  const auto name_of_type = [&](Type which) { return names[static_cast<std::size_t>(which)]; };
  std::string found = name_of_type(type);
  if (type == Type::text) found = "the text " + in_quotes(text);
  if (type == Type::whole || type == Type::number) found = fmt::format("{}", number.raw());
  return problem(fmt::format("must be {}, not {}", name_of_type(wanted), found));
}

inline std::optional<Problem> Setting::expect_items(std::size_t fewest, std::size_t most) const {
  const std::size_t count = children.size();
  bool numbered = type == Type::table && count > 0;
  for (std::size_t i = 0; numbered && i < count; ++i) numbered = key_index(children[i].name) == i;
  if (!numbered && type == Type::table) {
    return problem("must be a list, not a table: use [[double brackets]], or an index such as [0]");
  }
  if (!numbered && type != Type::list) return expect(Type::list);
  if (count >= fewest && count <= most) return std::nullopt;
  const char* bound = count < fewest ? "at least " : "at most ";
  return problem(fmt::format("must have {}{} items, not {}", fewest == most ? "" : bound,
                             count < fewest ? fewest : most, count));
}

inline std::optional<Problem> Setting::expect_keys(const std::vector<std::string>& names,
                                                   std::vector<std::string> hints) const {
  if (type != Type::table) return expect(Type::table);
  for (const Setting& member : children) {
    if (std::find(names.begin(), names.end(), member.name) != names.end()) continue;
    hints.insert(hints.begin(), names.begin(), names.end());
    const bool has_guess = !nearest_name(member.name, hints).empty();
    return problem_at(member, key, unknown_name("key", member.name, has_guess ? hints : names));
  }
  return std::nullopt;
}

inline Result<double> Setting::as_number(const Range& range) const {
  if (type != Type::whole && type != Type::number) return *expect(Type::number);
  Text reason = is_finite(number) ? aimstep::detail::range_problem(number, range) : Text();
  if (reason.empty()) reason = aimstep::detail::leaf_problem(number, range);
  if (reason.empty()) return number.raw();
  return problem(fmt::format("{} {}", number.raw(), reason.view()));
}

inline Result<std::int64_t> Setting::as_whole(std::int64_t low, std::int64_t high) const {
  const bool written_with_point =
      type == Type::number && abs(number) < 1e15 && number == to_integer(number);
  if (!written_with_point && type != Type::whole) return *expect(Type::whole);
  const std::int64_t value = written_with_point ? to_integer(number) : whole;
  if (value < low) return problem(fmt::format("{} must be at least {}", value, low));
  if (value > high) return problem(fmt::format("{} must be at most {}", value, high));
  return value;
}

inline Result<std::size_t> Setting::as_choice(std::string_view kind,
                                              const std::vector<std::string>& words) const {
  if (type != Type::text) return *expect(Type::text);
  auto found = std::find(words.begin(), words.end(), text);
  if (found == words.end()) {
    const std::string wanted = name_key(text);
    found = std::find_if(words.begin(), words.end(),
                         [&](const std::string& word) { return name_key(word) == wanted; });
  }
  if (found == words.end()) return problem(unknown_name(kind, text, words));
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace aimstep::io
