#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/formulas/formula.hpp"

namespace aimstep::tool {
namespace {

using Json = nlohmann::ordered_json;

/// A float is written as the double that equals it, so any parser gets its bits back.
Json json_number(double value) {
  if (std::isinf(value)) return value > 0 ? "1e999" : "-1e999";
  const bool is_whole = std::abs(value) < 1e16 && std::trunc(value) == value;
  if (is_whole && (value != 0 || !std::signbit(value))) return static_cast<std::int64_t>(value);
  return value;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

void print_json(const Formula& formula, const Outputs& outputs) {
  Json object = Json::object();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Parameter& output = formula.outputs[i];
    const auto& [x, y, z] = outputs[i].parts;
    object[output.name] = output.kind == Kind::vector
                              ? Json::array({json_number(x), json_number(y), json_number(z)})
                              : json_number(x);
  }
  // One line, with a space after each comma and colon.
  std::string text = object.dump(0);
  replace_all(text, ",\n", ", ");
  replace_all(text, "\n", "");
  // JSON has no word for an infinity, and the library writes no number that overflows.
  replace_all(text, R"("1e999")", "1e999");
  replace_all(text, R"("-1e999")", "-1e999");
  fmt::print("{}\n", text);
}

void print_text(const Formula& formula, const Outputs& outputs) {
  std::size_t width = 0;
  for (const Parameter& output : formula.outputs) width = std::max(width, std::strlen(output.name));
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Parameter& output = formula.outputs[i];
    std::vector<std::string> parts;
    for (std::size_t part = 0; part < output.size(); ++part) {
      const double number = outputs[i].parts.at(part);
      parts.push_back(formula.precision == Precision::in_float
                          ? fmt::format("{}", static_cast<float>(number))
                          : fmt::format("{}", number));
    }
    fmt::print("{:{}} = {}{}{}\n", output.name, width, fmt::join(parts, ","),
               *output.unit == '\0' ? "" : " ", output.unit);
  }
}

}  // namespace

ExitStatus eval_command(const EvalOptions& options) {
  const Formula& formula =
      find_formula(options.formula, options.in_double ? Precision::in_double : Precision::in_float);
  const Outputs outputs = evaluate(formula, parse_arguments(formula, options.arguments));
  (options.json ? print_json : print_text)(formula, outputs);
  return ExitStatus::done;
}

}  // namespace aimstep::tool
