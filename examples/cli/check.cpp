#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <iterator>
#include <utility>

#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/formulas/damage_readings.hpp"
#include "cli/formulas/measurements.hpp"
#include "cli/output/output_files.hpp"
#include "cli/output/plot.hpp"
#include "cli/warnings.hpp"

namespace aimstep::tool {
namespace {

constexpr std::size_t worst_rows_shown = 5;

/// The comparisons of one measured column, the largest residual first.
std::vector<Comparison> worst_first(const std::vector<Comparison>& all, std::size_t column) {
  std::vector<Comparison> chosen;
  std::copy_if(all.begin(), all.end(), std::back_inserter(chosen),
               [&](const Comparison& one) { return one.column == column; });
  std::stable_sort(chosen.begin(), chosen.end(), [](const Comparison& a, const Comparison& b) {
    return std::abs(a.residual()) > std::abs(b.residual());
  });
  return chosen;
}

std::size_t count_within(const std::vector<Comparison>& comparisons, double limit) {
  return static_cast<std::size_t>(
      std::count_if(comparisons.begin(), comparisons.end(),
                    [&](const Comparison& one) { return std::abs(one.residual()) <= limit; }));
}

/// The words in a row's other columns, which tell a person which row it is.
std::string row_label(const Measurements& table, const io::Row& row) {
  std::vector<std::string> words;
  for (const std::string& column : table.other_columns()) {
    const io::Result<std::string> cell = row.neutral_text(column);
    if (words.size() < 2 && row.has(column) && cell.ok() && !io::parse_number(*cell).ok()) {
      words.push_back(io::printable(cell->substr(0, 60)));
    }
  }
  return fmt::format("{}{}", words.empty() ? "" : "  ", fmt::join(words, ", "));
}

/// How many residuals lie within each power of ten, from the first that holds them all.
std::string spread_of_residuals(const std::vector<Comparison>& sorted) {
  const double largest = std::abs(sorted.front().residual());
  if (largest == 0 || std::isinf(largest)) return "";
  std::string text;
  const double top = std::ceil(std::log10(largest));
  for (int decade = 0; decade < 4; ++decade) {
    const double limit = std::pow(10.0, top - decade);
    text +=
        fmt::format("  {} of {} within {:g}\n", count_within(sorted, limit), sorted.size(), limit);
  }
  return text;
}

std::string residual_report(const Measurements& table, const MeasuredColumn& column,
                            const std::vector<Comparison>& sorted) {
  const auto count = static_cast<double>(sorted.size());
  double sum = 0;
  double squares = 0;
  for (const Comparison& one : sorted) {
    sum += one.residual();
    squares += one.residual() * one.residual();
  }
  std::string text = fmt::format("\n{}: residuals, measured less computed\n", column.name);
  if (const std::size_t empty = table.rows().size() - sorted.size()) {
    text += fmt::format("  {} of {} cells are empty, and left out\n", empty, table.rows().size());
  }
  if (sorted.empty()) return text;
  text +=
      fmt::format("  mean {:.4g}, rms {:.4g}, median size {:.4g}, largest {:.4g}\n", sum / count,
                  std::sqrt(squares / count), std::abs(sorted[sorted.size() / 2].residual()),
                  std::abs(sorted.front().residual()));
  text += spread_of_residuals(sorted);
  text += fmt::format("  worst rows\n  {:>6} {:>12} {:>12} {:>12}\n", "line", "measured",
                      "computed", "residual");
  for (std::size_t i = 0; i < std::min(sorted.size(), worst_rows_shown); ++i) {
    const io::Row& row = table.rows()[sorted[i].row];
    text += fmt::format("  {:>6} {:>12.6g} {:>12.6g} {:>12.4g}{}\n", row.line(), sorted[i].measured,
                        sorted[i].computed, sorted[i].residual(), row_label(table, row));
  }
  return text;
}

std::string fit_report(const Formula& formula, const std::vector<std::string>& names,
                       const Fit& fit) {
  std::string text = "\nleast squares, with standard errors\n";
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string_view unit = find_argument(formula, names[i]).unit;
    text += fmt::format("  {} = {:.7g} +/- {:.3g}{}{}\n", names[i], fit.values[i],
                        fit.standard_errors[i], unit.empty() ? "" : " ", unit);
  }
  return text;
}

/// The one argument column whose values vary, or "" if there are more or none.
std::string swept_column(const Measurements& table) {
  std::vector<std::string> varied;
  for (const std::string& column : table.argument_columns()) {
    const auto differs = [&](const io::Row& row) {
      return row.text(column) != table.rows()[0].text(column);
    };
    if (std::any_of(table.rows().begin(), table.rows().end(), differs)) varied.push_back(column);
  }
  return varied.size() == 1 && table.rows()[0].number(varied[0]).ok() ? varied[0] : "";
}

/// Against the swept argument if there is one; otherwise measured against computed.
void draw_column(Figure& figure, const Measurements& table, const Axis& output,
                 const std::vector<Comparison>& comparisons, std::optional<double> tolerance) {
  const std::string swept = swept_column(table);
  const auto position = [&](const Comparison& one) {
    if (swept.empty()) return one.computed;
    const io::Result<double> cell = table.rows()[one.row].number(swept);
    return cell.ok() ? *cell : std::nan("");
  };
  std::vector<std::pair<double, const Comparison*>> points;
  for (const Comparison& one : comparisons) {
    if (const double x = position(one); !std::isnan(x)) points.emplace_back(x, &one);
  }
  std::sort(points.begin(), points.end());

  const Axis across = swept.empty() ? Axis{"computed " + output.label, output.unit} : Axis{swept};
  Panel& values = figure.panel(output.label, across, output);
  Series& computed = values.line("computed").colour(Colour::grey);
  Series& measured = values.scatter("measured");
  Panel& residuals = figure.panel("Residuals", across, {"measured less computed", output.unit, 0});
  if (tolerance) {
    residuals.level(*tolerance, fmt::format("tolerance {}", *tolerance));
    residuals.level(-*tolerance);
  }
  Series& inside = residuals.scatter(tolerance ? "within" : "");
  Series& outside = residuals.scatter("outside");
  for (const auto& [x, one] : points) {
    computed.add(x, one->computed);
    measured.add(x, one->measured);
    (tolerance && std::abs(one->residual()) > *tolerance ? outside : inside)
        .add(x, one->residual());
  }
}

}  // namespace

std::string tolerance_verdict(std::size_t within, std::size_t count, double tolerance) {
  return fmt::format("\n{}: {} of {} within {}\n", within == count ? "passed" : "failed", within,
                     count, tolerance);
}

ExitStatus check_command(const CheckOptions& options) {
  if (options.table.empty()) {
    if (!holds_damage_readings(options.formula)) {
      throw BadInput("FORMULA and TABLE are required; --help lists the arguments");
    }
    CheckOptions readings = options;
    readings.table = options.formula;
    return check_damage_command(readings);
  }
  if (options.formula == "damage" ||
      (options.formula == "damage.hit" && holds_damage_readings(options.table))) {
    return check_damage_command(options);
  }
  const Formula& formula =
      find_formula(options.formula, options.in_double ? Precision::in_double : Precision::in_float);
  Measurements table(formula, options.table, parse_arguments(formula, options.arguments),
                     options.fit);
  print_warnings(table.warnings());
  OutputFiles outputs({options.table});
  OutputFile* plot = options.plot ? &outputs.open(*options.plot) : nullptr;

  const std::string heading =
      fmt::format("{} [{}] on {} rows, in {}", formula.name, name_of(formula.evidence),
                  table.rows().size(), options.in_double ? "double" : "float");
  std::string report = heading + "\n";
  if (const std::vector<std::string> others = table.other_columns(); !others.empty()) {
    report += io::printable(fmt::format("columns not used: {}", fmt::join(others, ", "))) + "\n";
  }
  if (table.total_line() != 0)
    report += fmt::format("line {} holds totals, and is left out\n", table.total_line());
  if (!options.fit.empty()) report += fit_report(formula, options.fit, table.fit());

  const std::vector<Comparison> comparisons = table.compare();
  Figure figure(heading, options.table);
  for (std::size_t i = 0; i < table.measured().size(); ++i) {
    const MeasuredColumn& column = table.measured()[i];
    const std::vector<Comparison> sorted = worst_first(comparisons, i);
    report += residual_report(table, column, sorted);
    if (plot == nullptr) continue;
    draw_column(figure, table, {column.name, formula.outputs[column.output].unit}, sorted,
                options.tolerance);
  }

  bool passed = true;
  if (options.tolerance) {
    const std::size_t within = count_within(comparisons, *options.tolerance);
    passed = within == comparisons.size();
    report += tolerance_verdict(within, comparisons.size(), *options.tolerance);
  }
  if (plot != nullptr) plot->write(figure.svg());
  outputs.commit();
  fmt::print(outputs.uses_standard_output() ? stderr : stdout, "{}", report);
  return passed ? ExitStatus::done : ExitStatus::comparison_failed;
}

}  // namespace aimstep::tool
