#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <set>
#include <system_error>

#include "aimstep/io/combat_tables.hpp"
#include "aimstep/presets/weapons.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/match/kill_report.hpp"
#include "cli/output/output_files.hpp"
#include "cli/warnings.hpp"

namespace aimstep::tool {
namespace {

constexpr std::size_t most_kill_runs = 1'000'000;

/// The presets, or those of them that the tables have. Failing that, or with `all`, the tables'.
std::vector<std::string> weapons_to_try(const KillOptions& options) {
  if (!options.weapons.empty()) return options.weapons;
  const std::filesystem::path damage =
      std::filesystem::path(options.tables.value_or("")) / "damage.csv";
  std::error_code absent;
  if (!options.tables || !std::filesystem::exists(damage, absent)) {
    if (options.all) throw BadInput("--all needs a folder of --tables that has a damage.csv");
    return {presets::weapon_names.begin(), presets::weapon_names.end()};
  }
  std::vector<std::string> listed = or_throw(io::CombatTables::open("", damage.string())).names();
  std::vector<std::string> usual;
  for (const char* name : presets::weapon_table_names) {
    if (std::count(listed.begin(), listed.end(), name) > 0) usual.emplace_back(name);
  }
  return options.all || usual.empty() ? listed : usual;
}

template <class T>
class KillStudy {
 public:
  /// Whatever is wrong is found here, before anything is played.
  explicit KillStudy(const KillOptions& options)
      : options_(options), setup_{options.entity,  options.zone,   options.radius_m,
                                  options.limit_s, options.tables, options.assignments} {
    const std::vector<std::string> weapons = weapons_to_try(options);
    std::set<double> ranges(options.ranges_m.begin(), options.ranges_m.end());
    if (weapons.size() * options.stances.size() * ranges.size() > most_kill_runs / options.seeds) {
      throw BadInput(fmt::format("weapons, stances, ranges and seeds make over {} runs, the limit",
                                 most_kill_runs));
    }
    std::set<std::string> taken;
    for (const std::string& asked : weapons) {
      const std::string weapon = read_once({asked, options.stances[0], *ranges.begin()});
      if (!taken.insert(weapon).second) continue;
      for (const std::string& stance : options.stances) {
        for (const double range : ranges) trials_.push_back({weapon, stance, range});
      }
    }
    if (options.plot && taken.size() > most_plotted_weapons) {
      throw BadInput(fmt::format("--plot draws at most {} weapons, not {}", most_plotted_weapons,
                                 taken.size()));
    }
    print_warnings({warnings_.begin(), warnings_.end()});
  }

  ExitStatus run() {
    OutputFiles files(files_);
    const auto open = [&](const auto& path) { return path ? &files.open(*path) : nullptr; };
    OutputFile* const csv = open(options_.csv);
    OutputFile* const runs = open(options_.runs);
    OutputFile* const plot = open(options_.plot);
    for (KillTrial& trial : trials_) {
      trial.runs = play_kill_runs(kill_scenario<T>(setup_, trial), options_.seeds);
    }
    const std::string title =
        io::printable(fmt::format("Shots and time to kill: {}, zone {}",
                                  setup_.entity.value_or("a soldier"), setup_.zone_name()));
    const std::string conditions = fmt::format(
        "Simulated: {} seed{}, at most {:g} s each{}.", options_.seeds,
        options_.seeds == 1 ? "" : "s", setup_.limit_s,
        setup_.entity ? fmt::format(", at a ball of radius {:g} m", setup_.radius_m) : "");
    if (csv != nullptr) csv->write(kill_csv(trials_));
    if (runs != nullptr) runs->write(kill_runs_csv(trials_));
    if (plot != nullptr) plot->write(kill_plot(trials_, title, conditions));
    files.commit();
    fmt::print(files.uses_standard_output() ? stderr : stdout,
               "{}\n{}\n\n{}\nShots and time are medians, and time runs from the first pull of the "
               "trigger. A run that does not\nkill counts as longer than any that does, and shows "
               "as -. A beam or a stream has no count of shots.\n",
               title, conditions, kill_table(trials_));
    return ExitStatus::done;
  }

 private:
  /// Gives the weapon's own name.
  std::string read_once(const KillTrial& trial) {
    const Scenario<T> scenario = kill_scenario<T>(setup_, trial);
    files_ = scenario.files;
    warnings_.insert(scenario.warnings.begin(), scenario.warnings.end());
    return scenario.match->players[0].names.weapons[0];
  }

  const KillOptions& options_;
  KillSetup setup_;
  std::vector<KillTrial> trials_;
  std::vector<std::string> files_;
  std::set<std::string> warnings_;
};

}  // namespace

ExitStatus kill_command(const KillOptions& options) {
  return options.in_double ? KillStudy<double>(options).run() : KillStudy<float>(options).run();
}

}  // namespace aimstep::tool
