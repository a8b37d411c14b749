// From TOML to settings.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "aimstep/io/detail/file.hpp"
#include "aimstep/io/detail/toml_parser.hpp"
#include "aimstep/io/setting.hpp"

namespace aimstep::io {

inline constexpr std::size_t most_toml_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t longest_toml_line = 8192;
inline constexpr std::size_t deepest_toml_key = 16;

namespace detail {

/// The parser recurses once for each part of a key, so the length of a line bounds its stack.
inline std::optional<Problem> find_long_line(const NamedText& file) {
  const std::string& text = file.text;
  for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
    const std::size_t end = std::min<std::size_t>(text.find('\n', start), text.size());
    if (end - start > longest_toml_line) {
      return Problem{file.name, line, "",
                     fmt::format("a line may have at most {} bytes", longest_toml_line)};
    }
    start = end + 1;
  }
  return std::nullopt;
}

inline void fill_value(Setting& setting, const toml::node& node) {
  if (const auto* text = node.as_string()) {
    setting.type = Setting::Type::text;
    setting.text = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    setting.type = Setting::Type::flag;
    setting.whole = flag->get() ? 1 : 0;
  } else if (const auto* whole = node.as_integer()) {
    setting.type = Setting::Type::whole;
    setting.number = setting.whole = whole->get();
  } else if (const auto* number = node.as_floating_point()) {
    setting.type = Setting::Type::number;
    setting.number = Real<double>::exactly(number->get());
  } else {
    setting.type = Setting::Type::date;
  }
}

inline std::optional<Problem> fill(Setting& setting, const toml::node& node, std::size_t depth) {
  if (depth > deepest_toml_key) return setting.problem("is nested too deeply");
  const auto add = [&](const std::string& name, const toml::node& item) {
    Setting& child = setting.children.emplace_back(setting.child(name, setting));
    child.line = item.source().begin.line;
    return fill(child, item, depth + 1);
  };
  if (const toml::table* table = node.as_table()) {
    for (const auto& [name, item] : *table) {
      if (auto bad = add(std::string(name.str()), item)) return bad;
    }
    // The parser sorts keys as text, which puts 10 before 2.
    std::stable_sort(
        setting.children.begin(), setting.children.end(),
        [](const Setting& a, const Setting& b) { return key_index(a.name) < key_index(b.name); });
  } else if (const toml::array* list = node.as_array()) {
    setting.type = Setting::Type::list;
    for (const toml::node& item : *list) {
      if (auto bad = add(std::to_string(setting.children.size()), item)) return bad;
    }
  } else {
    fill_value(setting, node);
  }
  return std::nullopt;
}

}  // namespace detail

inline Result<Setting> toml_from_text(const NamedText& file) {
  if (file.text.size() > most_toml_bytes) return detail::larger_than(most_toml_bytes, file.name);
  if (file.text.find('\0') != std::string::npos) {
    return Problem{file.name, 0, "", "it is not UTF-8 text, as TOML must be; save it as UTF-8"};
  }
  if (auto bad = detail::find_long_line(file)) return *bad;
  const Result<toml::table> table = detail::parse_toml(file);
  if (!table.ok()) return table.problem();
  Setting root{Setting::Type::table, std::make_shared<const std::string>(file.name), 1};
  if (auto bad = detail::fill(root, *table, 0)) return *bad;
  return root;
}

inline Result<Setting> read_toml(const std::string& path) {
  const Result<NamedText> file = detail::read_file(path, most_toml_bytes);
  return file.ok() ? toml_from_text(*file) : file.problem();
}

}  // namespace aimstep::io
