// From TOML and the command line to settings. Only this file includes the TOML parser.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "common/bad_input.hpp"
#include "common/names.hpp"
#include "common/number.hpp"
#include "common/read_bytes.hpp"
#include "common/scenario/setting.hpp"

namespace aimstep::tool {
namespace {

constexpr std::size_t deepest_setting = 16;

/// The parser recurses once for each part of a key, so the length of a line bounds its stack.
void refuse_long_lines(std::string_view text, const std::string& name) {
  for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    if (end - start > longest_scenario_line) {
      throw BadInput(Problem{
          name, line, "", fmt::format("a line may have at most {} bytes", longest_scenario_line)});
    }
    start = end + 1;
  }
}

}  // namespace

class SettingBuilder {
 public:
  using Type = Setting::Type;

  /// An empty table at the place of `origin`, to be the child of `parent`.
  static Setting child_of(const Setting& parent, const std::string& name, const Setting& origin) {
    Setting child;
    child.source_ = origin.source_;
    child.line_ = origin.line_;
    child.name_ = name;
    child.key_ = parent.key_of(name);
    return child;
  }

  static void fill(Setting& setting, const toml::node& node, std::size_t depth = 0) {
    if (depth > deepest_setting) setting.refuse("is nested too deeply");
    const auto add = [&](const std::string& name, const toml::node& item) {
      Setting& child = setting.children_.emplace_back(child_of(setting, name, setting));
      if (!setting.is_from_command_line()) child.line_ = item.source().begin.line;
      fill(child, item, depth + 1);
    };
    if (const toml::table* table = node.as_table()) {
      for (const auto& [name, item] : *table) add(std::string(name.str()), item);
    } else if (const toml::array* list = node.as_array()) {
      setting.type_ = Type::list;
      for (const toml::node& item : *list) add(std::to_string(setting.children_.size()), item);
    } else {
      fill_scalar(setting, node);
    }
  }

  /// TOML, or as a shell's user would write it: `heavy_mg`, `.5` or `1,2,3`.
  static void fill_from_argument(Setting& setting, const std::string& text) {
    try {
      const toml::table parsed = toml::parse("value = " + text);
      if (parsed.size() == 1) return fill(setting, *parsed.get("value"));
    } catch (const toml::parse_error& error) {
      if (text.find_first_of("{\"'") == 0) setting.refuse(printable(error.description()));
    }
    const bool bracketed = text.size() >= 2 && text.front() == '[' && text.back() == ']';
    const std::vector<std::string> parts =
        split_at_commas(bracketed ? text.substr(1, text.size() - 2) : text);
    if (!bracketed && parts.size() == 1) return fill_from_word(setting, text);
    setting.type_ = Type::list;
    for (const std::string& part : parts) {
      const std::string name = std::to_string(setting.children_.size());
      fill_from_word(setting.children_.emplace_back(child_of(setting, name, setting)), part);
    }
  }

 private:
  static void fill_from_word(Setting& setting, const std::string& word) {
    if (const Result<double> number = parse_number(word); number.ok()) {
      fill_scalar(setting, toml::value<double>(*number));
    } else if (word == "true" || word == "false") {
      fill_scalar(setting, toml::value<bool>(word == "true"));
    } else {
      fill_scalar(setting, toml::value<std::string>(word));
    }
  }

  static void fill_scalar(Setting& setting, const toml::node& node) {
    if (const auto* text = node.as_string()) {
      setting.type_ = Type::text;
      setting.text_ = text->get();
    } else if (const auto* flag = node.as_boolean()) {
      setting.type_ = Type::flag;
      setting.whole_ = flag->get() ? 1 : 0;
    } else if (const auto* whole = node.as_integer()) {
      setting.type_ = Type::whole;
      setting.whole_ = whole->get();
      setting.number_ = static_cast<double>(whole->get());
    } else if (const auto* number = node.as_floating_point()) {
      setting.type_ = Type::number;
      setting.number_ = number->get();
    } else {
      setting.type_ = Type::date;
    }
  }
};

Setting Setting::open(const std::string& path) {
  return from_text(read_bytes(path, most_scenario_bytes), path);
}

Setting Setting::from_text(std::string_view text, const std::string& name) {
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput(Problem{name, 0, "", "it is not UTF-8 text, as TOML must be; save it as UTF-8"});
  }
  refuse_long_lines(text, name);
  Setting root;
  root.source_ = std::make_shared<const std::string>(name);
  root.line_ = 1;
  try {
    SettingBuilder::fill(root, toml::parse(text));
  } catch (const toml::parse_error& error) {
    throw BadInput(Problem{name, error.source().begin.line, "", printable(error.description())});
  }
  return root;
}

Setting& Setting::child_to_set(const std::string& part, const Setting& origin) {
  if (is(Type::text)) {
    Setting name = SettingBuilder::child_of(*this, "name", *this);
    name.type_ = std::exchange(type_, Type::table);
    name.text_ = text_;
    children_.push_back(std::move(name));
  }
  if (is(Type::list)) {
    const std::size_t index = part.size() == 1 && part[0] > '9'
                                  ? std::string_view("xyzw").find(part[0])
                                  : key_index(part);
    if (index < children_.size()) return children_[index];
    if (index > children_.size()) {
      origin.refuse(
          fmt::format("{0} is a list of {1}: name an item, from {0}[0] to {0}[{1}] for a "
                      "new one",
                      printable(key_), children_.size()));
    }
    return children_.emplace_back(SettingBuilder::child_of(*this, std::to_string(index), origin));
  }
  if (!is(Type::table)) origin.refuse(printable(key_) + " is one value, with no parts");
  for (Setting& child : children_) {
    if (child.name_ == part) return child;
  }
  return children_.emplace_back(SettingBuilder::child_of(*this, part, origin));
}

void Setting::set(const std::string& assignment) {
  Setting origin;
  origin.source_ = std::make_shared<const std::string>("--set " + in_quotes(assignment));
  const std::size_t equals = assignment.find('=');
  const std::vector<std::string> parts = key_parts(trimmed(assignment.substr(0, equals)));
  if (equals == std::string::npos || std::count(parts.begin(), parts.end(), "") != 0) {
    origin.refuse("must be key=value");
  }
  if (assignment.size() > longest_scenario_line || parts.size() > deepest_setting) {
    origin.refuse("is too long");
  }

  Setting* target = this;
  for (const std::string& part : parts) target = &target->child_to_set(part, origin);
  const std::string text(trimmed(std::string_view(assignment).substr(equals + 1)));
  const auto value_for = [&](const Setting& place) {
    Setting value = origin;
    value.name_ = place.name_;
    value.key_ = place.key_;
    SettingBuilder::fill_from_argument(value, text);
    return value;
  };
  // Naming a weapon keeps its tuning.
  const bool renames =
      parts[0] == "weapon" && target->is(Type::table) && value_for(*target).is(Type::text);
  if (renames) target = &target->child_to_set("name", origin);
  *target = value_for(*target);
}

}  // namespace aimstep::tool
