// Lays a configuration out as TOML for people to edit. toml++ would sort the keys, drop the units
// and print 0.1 with 17 digits.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/core/field_path.hpp"
#include "aimstep/io/number.hpp"

namespace aimstep::io::detail {

class TomlWriter {
 public:
  template <class Config>
  static std::string write(const Config& config) {
    TomlWriter writer([&](std::string_view path) { return *get_field(config, path); });
    writer.write_table(writer.child_of({}, ""));
    return std::move(writer.text_);
  }

 private:
  static constexpr std::size_t longest_on_one_line = 80;

  struct Node {
    std::string path{};
    std::string key{};   ///< in a header, where the items of a `[[list]]` have no index
    std::string name{};  ///< as a key
    FieldValue field{};

    bool has_items() const {
      return field.kind == FieldKind::list || field.kind == FieldKind::array;
    }
    bool is_group() const { return field.kind == FieldKind::group; }
  };

  explicit TomlWriter(std::function<FieldValue(std::string_view)> get) : get_(std::move(get)) {}

  Node child_of(const Node& parent, const std::string& part) const {
    constexpr auto bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const bool is_bare = part.find_first_not_of(bare) == std::string::npos;
    const std::string name = is_bare ? part : fmt::format("{:?}", part);
    const std::string path = parent.path.empty() ? part : parent.path + "." + part;
    return {path, parent.key.empty() ? name : parent.key + "." + name, name, get_(path)};
  }

  std::vector<Node> children_of(const Node& node) const {
    std::vector<Node> children;
    for (std::size_t i = 0; node.is_group() && i < node.field.name_count; ++i) {
      children.push_back(child_of(node, node.field.names[i]));
    }
    for (std::size_t i = 0; node.has_items() && i < node.field.whole; ++i) {
      children.push_back(child_of(node, std::to_string(i)));
    }
    return children;
  }

  /// A vector's fields are x, y and so on. It is written as a list.
  static bool is_vector(const FieldValue& group) {
    constexpr std::array<std::string_view, 4> axes{"x", "y", "z", "w"};
    return group.name_count >= 2 && group.name_count <= axes.size() &&
           std::equal(group.names, group.names + group.name_count, axes.begin());
  }

  bool needs_a_header(const Node& node) const {
    if (node.is_group() && !is_vector(node.field)) return true;
    const std::vector<Node> children = children_of(node);
    return std::any_of(children.begin(), children.end(),
                       [&](const Node& child) { return needs_a_header(child); });
  }

  /// A float is read as a double first, so its shortest digits may give another, or be too small.
  static std::string real_text(FieldValue field) {
    Real<float> read = 0;
    const bool holds = !set_field(read, "", *parse_number(field_text(field))) &&
                       real_cast<double>(read) == field.number;
    if (!holds) field.kind = FieldKind::float64;
    const std::string digits = field_text(field);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }

  std::string value_text(const Node& node) const {
    const FieldValue& field = node.field;
    if (field.kind == FieldKind::float32 || field.kind == FieldKind::float64)
      return real_text(field);
    if (!node.is_group() && !node.has_items()) {
      const bool is_past_toml = field.number > 0 && field.whole > std::uint64_t{INT64_MAX};
      const bool is_text = field.kind == FieldKind::choice || is_past_toml;
      return is_text ? fmt::format("{:?}", field_text(field)) : field_text(field);
    }
    std::vector<std::string> items;
    for (const Node& item : children_of(node)) items.push_back(value_text(item));
    std::string line = fmt::format("[{}]", fmt::join(items, ", "));
    if (line.size() <= longest_on_one_line) return line;
    return fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
  }

  static std::string comment(const FieldValue& field) {
    if (field.kind == FieldKind::choice) {
      return fmt::format("  # {}", fmt::join(field.names, field.names + field.name_count, ", "));
    }
    const bool has_unit = field.kind != FieldKind::flag && *field.info.unit != '\0';
    return has_unit ? "  # " + printable(field.info.unit) : "";
  }

  /// Lists in a list are a table too, whose keys are the indices.
  void write_table(const Node& table) {
    if (table.field.kind == FieldKind::list) text_ += fmt::format("size = {}\n", table.field.whole);
    std::vector<Node> with_headers;
    for (const Node& child : children_of(table)) {
      if (needs_a_header(child)) {
        with_headers.push_back(child);
      } else {
        text_ += fmt::format("{} = {}{}\n", child.name, value_text(child), comment(child.field));
      }
    }
    for (const Node& child : with_headers) write_with_header(child);
  }

  void write_with_header(const Node& node) {
    const auto start = [&](const std::string& header) {
      text_ += (text_.empty() ? "" : "\n") + header + "\n";
    };
    if (node.is_group() || !child_of(node, "0").is_group()) {
      start("[" + node.key + "]");
      return write_table(node);
    }
    for (Node& item : children_of(node)) {
      item.key = node.key;
      start("[[" + node.key + "]]");
      write_table(item);
    }
  }

  std::function<FieldValue(std::string_view)> get_;
  std::string text_;
};

}  // namespace aimstep::io::detail
