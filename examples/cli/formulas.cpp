#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "commands.hpp"
#include "common/formula.hpp"

namespace aimstep::tool {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::string_view indent = "             ";

std::string describe(const Parameter& parameter) {
  constexpr std::array<const char*, 4> kinds{"", "x,y,z", "whole", "0 or 1"};
  std::vector<std::string> notes{parameter.unit, kinds.at(static_cast<std::size_t>(parameter.kind)),
                                 describe_range(parameter)};
  if (parameter.fallback != nullptr) notes.push_back(fmt::format("default {}", parameter.fallback));
  notes.erase(std::remove(notes.begin(), notes.end(), ""), notes.end());
  if (notes.empty()) return parameter.name;
  return fmt::format("{} ({})", parameter.name, fmt::join(notes, "; "));
}

std::string wrapped_list(const std::vector<Parameter>& parameters) {
  std::string text;
  std::size_t column = indent.size();
  for (const Parameter& parameter : parameters) {
    const std::string item = describe(parameter);
    if (!text.empty()) {
      const bool fits = column + item.size() + 3 <= page_width;
      text += fits ? ", " : fmt::format(",\n{}", indent);
      column = fits ? column + 2 : indent.size();
    }
    text += item;
    column += item.size();
  }
  return text;
}

void print_formula(const Formula& formula) {
  std::string equation;
  for (const char character : std::string_view(formula.equation)) {
    equation += character;
    if (character == '\n') equation += indent;
  }
  fmt::print("{} [{}]  {}\n", formula.name, name_of(formula.evidence), formula.summary);
  fmt::print("  equation   {}\n", equation);
  fmt::print("  arguments  {}\n", wrapped_list(formula.arguments));
  fmt::print("  outputs    {}\n", wrapped_list(formula.outputs));
  fmt::print("  header     aimstep/{}: {}\n\n", formula.header, formula.function);
}

}  // namespace

ExitStatus formulas_command(const FormulasOptions& options) {
  bool printed = false;
  for (const Formula& formula : catalogue(Precision::in_float)) {
    const std::string_view name = formula.name;
    if (!options.name.empty() && name.substr(0, name.find('.')) != options.name) continue;
    print_formula(formula);
    printed = true;
  }
  if (!printed) print_formula(find_formula(options.name, Precision::in_float));
  fmt::print(
      "Evidence: R recovered from the game, D datamined, P an article's prototype, O ours.\n");
  return ExitStatus::done;
}

}  // namespace aimstep::tool
