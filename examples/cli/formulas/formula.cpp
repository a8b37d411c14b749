#include "cli/formulas/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <system_error>
#include <utility>

#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"
#include "cli/bad_input.hpp"
#include "cli/comma_list.hpp"
#include "cli/formulas/definition.hpp"

namespace aimstep::tool {
namespace {

template <class T>
std::vector<Formula> make_catalogue(Precision precision) {
  std::vector<Formula> all;
  for (const auto area : {core_formulas<T>, aim_formulas<T>, weapon_formulas<T>,
                          projectile_formulas<T>, body_formulas<T>, combat_formulas<T>}) {
    for (const Formula& formula : area()) all.emplace_back(formula).precision = precision;
  }
  std::sort(all.begin(), all.end(),
            [](const Formula& a, const Formula& b) { return std::string_view(a.name) < b.name; });
  return all;
}

template <class Named>
const Named& find_named(const std::vector<Named>& items, std::string_view name,
                        std::string_view kind) {
  std::vector<std::string> names;
  for (const Named& item : items) {
    if (item.name == name) return item;
    names.emplace_back(item.name);
  }
  throw BadInput(io::unknown_name(kind, name, names));
}

io::Result<double> parse_part(std::string_view text, Precision precision) {
  if (precision == Precision::in_double) return io::parse_number<double>(text);
  const io::Result<float> value = io::parse_number<float>(text);
  return value.ok() ? io::Result<double>(*value) : value.problem();
}

io::Result<std::uint64_t> parse_whole(std::string_view text) {
  const bool is_hex = text.substr(0, 2) == "0x" || text.substr(0, 2) == "0X";
  const char* end = text.data() + text.size();
  std::uint64_t whole = 0;
  const auto read = std::from_chars(text.data() + (is_hex ? 2 : 0), end, whole, is_hex ? 16 : 10);
  if (read.ec == std::errc() && read.ptr == end) return whole;
  const io::Result<double> number = io::parse_number(text);  // such as 1e3
  if (!number.ok()) return number.problem();
  if (*number < 0 || *number != std::floor(*number)) {
    return io::problem(io::in_quotes(text) + " is not a whole number from 0 up");
  }
  if (*number > 0x1p53) return io::problem(io::in_quotes(text) + " is too large");
  return static_cast<std::uint64_t>(*number);
}

Value read_value(const Parameter& parameter, std::string_view text, Precision precision) {
  Value value;
  if (parameter.kind == Kind::whole) {
    value.whole = or_throw(parse_whole(io::trimmed(text)));
    value.parts[0] = static_cast<double>(value.whole);
    return value;
  }
  if (parameter.kind == Kind::flag) {
    const std::string word = io::name_key(text);
    if (word == "true" || word == "false") return word == "true";
    const io::Result<double> number = io::parse_number(text);
    if (number.ok() && (*number == 0 || *number == 1)) return *number == 1;
    throw BadInput(io::in_quotes(text) + " is not 0, 1, true or false");
  }
  const std::vector<std::string> parts = split_at_commas(text);
  if (parts.size() != parameter.size()) {
    throw BadInput(io::in_quotes(text) + (parameter.kind == Kind::vector ? " is not a vector, x,y,z"
                                                                         : " is not a number"));
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    value.parts.at(i) = or_throw(parse_part(parts[i], precision));
  }
  return value;
}

void check_range(const Parameter& parameter, const Value& value) {
  const Range& range = parameter.range;
  for (std::size_t i = 0; i < parameter.size(); ++i) {
    const double part = value.parts.at(i);
    const bool too_low =
        range.has_low && (range.excludes_low ? part <= range.low : part < range.low);
    const bool too_high = range.has_high && part > range.high;
    std::string rule;
    if (range.excludes_low && part < smallest_size) rule = "at least 2^-40";
    if (too_low || too_high) rule = describe_range(parameter);
    if ((too_low || too_high) && (rule.empty() || (too_high && range.high == largest_size))) {
      rule = "at most 2^30 in size";
    }
    if (!rule.empty()) {
      throw BadInput(fmt::format("{} must be {}, not {:.7g}", parameter.name, rule, part));
    }
  }
}

}  // namespace

const std::vector<Formula>& catalogue(Precision precision) {
  static const std::vector<Formula> in_float = make_catalogue<float>(Precision::in_float);
  static const std::vector<Formula> in_double = make_catalogue<double>(Precision::in_double);
  return precision == Precision::in_float ? in_float : in_double;
}

const Formula& find_formula(std::string_view name, Precision precision) {
  return find_named(catalogue(precision), name, "formula");
}

const Parameter& find_argument(const Formula& formula, std::string_view name) {
  return find_named(formula.arguments, name, fmt::format("{} argument", formula.name));
}

Value parse_value(const Parameter& parameter, std::string_view text, Precision precision) {
  try {
    return read_value(parameter, text, precision);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", parameter.name, error.what()));
  }
}

Arguments parse_arguments(const Formula& formula, const std::vector<std::string>& words) {
  Arguments arguments;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
      throw BadInput(io::in_quotes(word) + " is not of the form key=value");
    }
    const Parameter& parameter = find_argument(formula, io::trimmed(word.substr(0, equals)));
    const Value value = parse_value(parameter, word.substr(equals + 1), formula.precision);
    check_range(parameter, value);
    if (!arguments.emplace(parameter.name, value).second) {
      throw BadInput(fmt::format("{} is given twice", parameter.name));
    }
  }
  return arguments;
}

Outputs evaluate(const Formula& formula, Arguments arguments) {
  std::vector<const char*> missing;
  for (const Parameter& parameter : formula.arguments) {
    const auto given = arguments.find(parameter.name);
    if (given != arguments.end()) {
      check_range(parameter, given->second);
    } else if (parameter.fallback != nullptr) {
      arguments[parameter.name] = parse_value(parameter, parameter.fallback, formula.precision);
    } else {
      missing.push_back(parameter.name);
    }
  }
  if (!missing.empty()) {
    throw BadInput(fmt::format("{} is missing the argument{} {}", formula.name,
                               missing.size() == 1 ? "" : "s", fmt::join(missing, ", ")));
  }
  Outputs outputs = formula.compute(arguments);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Parameter& output = formula.outputs.at(i);
    for (const double part : outputs[i].parts) {
      if (std::isnan(part) || (std::isinf(part) && output.range.has_high)) {
        throw BadInput(
            fmt::format("{} has no finite {} for these arguments", formula.name, output.name));
      }
    }
  }
  return outputs;
}

std::string describe_range(const Parameter& parameter) {
  const Range& range = parameter.range;
  if (!range.has_low || range.low == -largest_size) return "";
  if (range.excludes_low) return fmt::format("above {}", range.low);
  if (!range.has_high || range.high == largest_size) return fmt::format("at least {}", range.low);
  return fmt::format("from {} to {}", range.low, range.high);
}

}  // namespace aimstep::tool
