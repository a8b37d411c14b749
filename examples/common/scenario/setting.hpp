// A TOML file as a tree whose values know where they were written. Bad input throws BadInput.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/core/validate.hpp"

namespace aimstep::tool {

inline constexpr std::size_t most_scenario_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t longest_scenario_line = 8192;

class Setting {
 public:
  enum class Type : std::uint8_t { table, list, text, flag, whole, number, date };

  static Setting open(const std::string& path);
  /// `name` stands for the file in messages.
  static Setting from_text(std::string_view text, const std::string& name);

  /// Applies `key=value` from the command line. Text where a table belongs is that table's `name`.
  void set(const std::string& assignment);

  bool is(Type type) const { return type_ == type; }
  bool is_from_command_line() const { return line_ == 0; }
  /// The last part of its key.
  const std::string& name() const { return name_; }
  const std::string& key() const { return key_; }

  const std::string& text() const;
  bool flag() const;
  /// Finite, and of a size that the library accepts.
  double number(const Range& range = {}) const;
  std::int64_t whole(std::int64_t low, std::int64_t high) const;
  /// The position of its text among `words`; `kind` names them in a message.
  std::size_t choice(std::string_view kind, const std::vector<std::string>& words) const;

  const std::vector<Setting>& items(std::size_t fewest, std::size_t most) const;
  const std::vector<Setting>& members() const;
  /// Refuses any other key. `hints` may be suggested too, but are not allowed.
  void allow(const std::vector<std::string>& names, std::vector<std::string> hints = {}) const;
  /// Null if the table has no such key.
  const Setting* find(std::string_view name) const;
  const Setting& need(std::string_view name) const;

  /// `file:line: key: cause`
  std::string message(const std::string& cause) const;
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Refuses an error in what this setting describes, at the place nearest to the field.
  void refuse_if(const Validation& error) const;

 private:
  friend class SettingBuilder;
  void require(Type type) const;
  std::string place() const;
  std::string key_of(const std::string& part) const;
  Setting& child_to_set(const std::string& part, const Setting& origin);

  Type type_ = Type::table;
  std::shared_ptr<const std::string> source_;  ///< the file, or the argument
  std::size_t line_ = 0;
  std::string name_;
  std::string key_;
  std::string text_;
  std::int64_t whole_ = 0;  ///< or a flag
  double number_ = 0;
  std::vector<Setting> children_;
};

/// `a.b[2].c` gives a, b, 2 and c.
std::vector<std::string> key_parts(std::string_view key);

/// The number that a key such as `2` is; npos for any other key.
std::size_t key_index(std::string_view part);

}  // namespace aimstep::tool
