// `aimstep check`, for a table of players' readings of damage.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "aimstep/combat/hit.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/formulas/damage_readings.hpp"
#include "cli/formulas/formula.hpp"
#include "cli/output/output_files.hpp"
#include "cli/output/plot.hpp"
#include "cli/text_table.hpp"

namespace aimstep::tool {
namespace {

using Readings = std::vector<DamageReading>;
using ReadingTest = bool (DamageReading::*)() const;

std::size_t count_that(const Readings& readings, ReadingTest passes) {
  return static_cast<std::size_t>(std::count_if(
      readings.begin(), readings.end(), [&](const DamageReading& one) { return (one.*passes)(); }));
}

std::string rows_that_fail(const Readings& readings, ReadingTest passes) {
  constexpr std::size_t most_shown = 20;
  const std::size_t failed = readings.size() - count_that(readings, passes);
  if (failed == 0) return "";
  TextRows rows{{"line", "measured", "computed"}};
  for (const DamageReading& one : readings) {
    if ((one.*passes)() || rows.size() > most_shown) continue;
    rows.push_back({std::to_string(one.line), std::to_string(one.measured),
                    std::to_string(one.computed), one.label});
  }
  return fmt::format("  {} of {} are not{}\n", failed, readings.size(),
                     failed > most_shown ? "; these are the first" : "") +
         text_table(rows, ">>><");
}

std::string player_report(const DamageReadings& readings) {
  const Readings& rows = readings.players;
  if (rows.empty()) return "";
  std::string text = fmt::format("\n{} player rows: main health lost\n", rows.size());
  const auto add = [&](ReadingTest passes, const char* what) {
    text += fmt::format("  {} of {} are {}\n", count_that(rows, passes), rows.size(), what);
  };
  add(&DamageReading::is_exact, "exact with no falloff");
  add(&DamageReading::is_exact_with_falloff, "exact with at most one point of falloff");
  add(&DamageReading::is_close, "that, or within 2% with or without that point");
  text += rows_that_fail(rows, &DamageReading::is_close);
  text += fmt::format("  {} calibration rows give the factors of their armour ratings",
                      readings.calibrations);
  if (readings.uncalibrated > 0) {
    text +=
        fmt::format("; {} player rows have another, and take damage.rating", readings.uncalibrated);
  }
  return text + "\n";
}

std::string exact_with(const Readings& rows, double equal, const char* note = "") {
  return fmt::format("  {} of {} are exact with equal = {:.4g}{}\n",
                     count_that(rows, &DamageReading::is_exact), rows.size(), equal, note);
}

std::string readings_plot(const std::string& heading, const std::string& path,
                          const DamageReadings& readings) {
  Figure figure(heading, path);
  const auto draw = [&](const Readings& rows, const char* title, const char* unit) {
    Panel& values = figure.panel(title, {"computed", unit, 0}, {"measured", unit, 0});
    Panel& residuals =
        figure.panel("Residuals", {"computed", unit, 0}, {"measured less computed", unit, 0});
    Series& agreement = values.line("agreement").colour(Colour::grey);
    const std::array<Series*, 2> close{&values.scatter("within 2%"),
                                       &residuals.scatter("within 2%")};
    const std::array<Series*, 2> off{&values.scatter("outside"), &residuals.scatter("outside")};
    for (const DamageReading& one : rows) {
      const auto computed = static_cast<double>(one.computed);
      const auto measured = static_cast<double>(one.measured);
      agreement.add(computed, computed);
      (one.is_close() ? close : off)[0]->add(computed, measured);
      (one.is_close() ? close : off)[1]->add(computed, measured - computed);
    }
  };
  draw(readings.players, "A player's main health lost", "hp");
  draw(readings.enemies, "Hits to break an enemy's zone", "hits");
  return figure.svg();
}

/// It was 0.5 when the readings that we know of were taken.
double equal_armour_from(const CheckOptions& options) {
  if (!options.fit.empty()) throw BadInput("--fit does not apply to readings of damage");
  Arguments given =
      parse_arguments(find_formula("damage.hit", Precision::in_double), options.arguments);
  const double equal = given.count("equal") != 0 ? given.at("equal").parts[0] : 0.5;
  given.erase("equal");
  if (given.empty()) return equal;
  throw BadInput(
      fmt::format("readings of damage take no argument but equal, and each row has its own {}",
                  given.begin()->first));
}

}  // namespace

ExitStatus check_damage_command(const CheckOptions& options) {
  const double equal = equal_armour_from(options);
  const io::Table table = read_damage_readings(options.table);
  const auto compare =
      options.in_double ? compare_damage_readings<double> : compare_damage_readings<float>;
  const DamageReadings readings = compare(table, equal);
  OutputFiles outputs({options.table});
  const std::string heading =
      fmt::format("damage on {} rows of players' readings [M], in {}", table.rows.size(),
                  options.in_double ? "double" : "float");
  if (options.plot)
    outputs.open(*options.plot).write(readings_plot(heading, options.table, readings));

  std::string report = heading + "\n" + player_report(readings);
  if (const Readings& enemies = readings.enemies; !enemies.empty()) {
    report += fmt::format("\n{} enemy rows: hits to break a zone\n", enemies.size()) +
              exact_with(enemies, equal) + rows_that_fail(enemies, &DamageReading::is_exact);
    if (const double usual = DamageRules<double>{}.equal_armour.raw(); usual != equal) {
      report += exact_with(compare(table, usual).enemies, usual,
                           ", our default, which players claim for a later version [C]");
    }
  }
  report += fmt::format(
      "\nThis is weak evidence. A player row brings its own main share, and those of May 2024 "
      "were\n"
      "inferred from the same readings, so they show only that the model is consistent with them.\n"
      "Only the {} enemy rows test armour and durability.\n",
      readings.enemies.size());

  bool passed = true;
  if (options.tolerance) {
    Readings all = readings.players;
    all.insert(all.end(), readings.enemies.begin(), readings.enemies.end());
    const auto within = static_cast<std::size_t>(
        std::count_if(all.begin(), all.end(), [&](const DamageReading& one) {
          return static_cast<double>(std::abs(one.measured - one.computed)) <= *options.tolerance;
        }));
    passed = within == all.size();
    report += tolerance_verdict(within, all.size(), *options.tolerance);
  }
  outputs.commit();
  fmt::print(outputs.uses_standard_output() ? stderr : stdout, "{}", report);
  return passed ? ExitStatus::done : ExitStatus::comparison_failed;
}

}  // namespace aimstep::tool
