// The command line. CLI11 is slow to compile, so only this file includes it.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"
#include "aimstep/version.hpp"
#include "cli/bad_input.hpp"
#include "cli/comma_list.hpp"
#include "cli/commands.hpp"
#include "cli/formulas/formula.hpp"
#include "cli/output/temporary_file.hpp"

namespace aimstep::tool {
namespace {

/// The command that the user chose, once the line has been parsed.
using Action = std::function<ExitStatus()>;

template <class Options>
struct Command {
  CLI::App& line;
  Options& options;
};

template <class Options>
Command<Options> add_command(CLI::App& app, Action& chosen, const char* name, const char* summary,
                             ExitStatus (*command)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* line = app.add_subcommand(name, summary);
  line->callback([&chosen, options, command] { chosen = [=] { return command(*options); }; });
  return {*line, *options};
}

/// An option with one value, which `store` converts.
CLI::Option* add_value(CLI::App& line, const char* name, const char* type, const char* help,
                       const std::function<void(const std::string&)>& store) {
  return line.add_option_function<std::string>(name, store, help)->type_name(type);
}

void add_file(CLI::App& line, const char* name, std::optional<std::string>& path,
              const char* help) {
  add_value(line, name, "FILE", help, [&path](const std::string& text) { path = text; });
}

void add_tolerance(CLI::App& line, std::optional<double>& tolerance, const char* help) {
  add_value(line, "--tolerance", "NUMBER", help, [&tolerance](const std::string& text) {
    const io::Result<double> value = io::parse_number(text);
    if (!value.ok()) throw BadInput("--tolerance: " + value.problem().cause);
    if (*value < 0) throw BadInput("--tolerance must not be negative");
    tolerance = *value;
  });
}

void add_settings(CLI::App& line, std::vector<std::string>& assignments) {
  line.add_option("--set", assignments, "Change a key, such as weapon.fire.rpm=900")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_run(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(app, chosen, "run", "Run a scenario", run_command);
  line.add_option("SCENARIO", options.scenario, "A TOML file")->required();
  add_settings(line, options.assignments);
  add_value(line, "--seed", "N", "The same as --set seed=N",
            [&seed = options.seed](const std::string& text) { seed = text; });
  line.add_flag("--json", options.json, "Print one JSON object in place of the summary");
  add_file(line, "--csv", options.csv, "Write the trace, one row for each tick and player");
  add_file(line, "--events", options.events, "Write the events as CSV");
  add_file(line, "--plot", options.plot, "Draw the run as SVG");
  add_value(line, "--pose-at", "S,S", "The times, in seconds, of the plot's stick figures",
            [&times = options.pose_at](const std::string& text) { times = text; });
  add_file(line, "--expect", options.expect, "Exit with 1 if the trace differs from this one");
  add_tolerance(line, options.tolerance, "Let numbers be this far apart, and ignore the hash");
  add_file(line, "--record", options.record, "Write a recording for `aimstep replay`");
  line.add_flag("--double", options.in_double, "Compute in double, not float");
  line.get_option("--pose-at")->needs("--plot");
  line.get_option("--tolerance")->needs("--expect");
}

double number_between(const char* option, const std::string& text, double low, double high) {
  const io::Result<double> value = io::parse_number(text);
  if (!value.ok()) throw BadInput(fmt::format("{}: {}", option, value.problem().cause));
  if (*value >= low && *value <= high) return *value;
  throw BadInput(fmt::format("{} must be from {} to {}, not {}", option, low, high, *value));
}

std::size_t count_up_to(const char* option, const std::string& text, std::size_t most) {
  const double count = number_between(option, text, 1, static_cast<double>(most));
  if (count != std::floor(count)) throw BadInput(std::string(option) + " must be a whole number");
  return static_cast<std::size_t>(count);
}

void add_test(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(
      app, chosen, "test", "Run a folder's scenarios against their golden traces", test_command);
  line.add_option("FOLDER", options.folder, "With NAME.toml and NAME.csv; or one scenario")
      ->required();
  line.add_flag("--update", options.update, "Write the goldens that differ, and say what changed");
  add_file(line, "--junit", options.junit, "Write a report as JUnit XML");
  add_value(line, "-j,--jobs", "N", "How many run at once; by default one on each core",
            [&jobs = options.jobs](const std::string& text) {
              jobs = count_up_to("--jobs", text, most_test_jobs);
            });
}

std::vector<std::string> stances_in(const std::string& text) {
  const std::vector<std::string> known = KillOptions().stances;
  std::vector<std::string> stances;
  for (const std::string& part : split_at_commas(text)) {
    const std::string stance = io::name_key(part);
    if (std::count(known.begin(), known.end(), stance) == 0) {
      throw BadInput("--stance: " + io::unknown_name("stance", part, known));
    }
    if (std::count(stances.begin(), stances.end(), stance) == 0) stances.push_back(stance);
  }
  return stances;
}

void add_kill(CLI::App& app, Action& chosen) {
  const Command<KillOptions> command = add_command(
      app, chosen, "kill", "Simulate shots and time to kill, by range and stance", kill_command);
  CLI::App& line = command.line;
  KillOptions& options = command.options;
  line.add_option("WEAPON", options.weapons, "Names or display names; by default the ten presets");
  add_value(line, "--tables", "FOLDER",
            "With any of weapons.csv, ammunition.csv, damage.csv, explosions.csv and zones.csv",
            [&](const std::string& text) { options.tables = text; });
  line.add_flag("--all", options.all, "Every weapon of damage.csv")->excludes("WEAPON");
  add_value(line, "--entity", "NAME", "Shoot a ball that has this entity's zones, not a soldier",
            [&](const std::string& text) { options.entity = text; });
  add_value(line, "--zone", "NAME", "What to aim at; by default body, or an entity's main",
            [&](const std::string& text) { options.zone = text; });
  add_value(line, "--radius", "M", "Of that ball; by default 0.3", [&](const std::string& text) {
    options.radius_m = number_between("--radius", text, 0.001, 100);
  })->needs("--entity");
  add_value(line, "--range", "M,M", "By default 10,25,50,100", [&](const std::string& text) {
    options.ranges_m.clear();
    for (const std::string& part : split_at_commas(text)) {
      options.ranges_m.push_back(number_between("--range", part, 1, 1000));
    }
  });
  add_value(line, "--stance", "A,B", "The shooter's; by default stand,crouch,prone",
            [&](const std::string& text) { options.stances = stances_in(text); });
  add_value(line, "--seeds", "N", "How many runs of each; by default 9",
            [&](const std::string& text) { options.seeds = count_up_to("--seeds", text, 10000); });
  add_value(line, "--limit", "S", "When a run is given up; by default 15",
            [&](const std::string& text) {
              options.limit_s = number_between("--limit", text, 0.1, 600);
            });
  add_settings(line, options.assignments);
  add_file(line, "--csv", options.csv, "Write the table");
  add_file(line, "--runs", options.runs, "Write a row for each run");
  add_file(line, "--plot", options.plot, "Draw the table as SVG");
  line.add_flag("--double", options.in_double, "Compute in double, not float");
}

void add_demo(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(
      app, chosen, "demo", "Compare two of the soldier's weapons, and play a duel", demo_command);
  line.add_option("--plot", options.plot, "By default, " + options.plot)->type_name("FILE");
}

void add_replay(CLI::App& app, Action& chosen) {
  auto [line, options] =
      add_command(app, chosen, "replay", "Replay a recording and check every tick", replay_command);
  line.add_option("FILE", options.file, "From `run --record` or the library's Recorder")
      ->required();
}

void add_bake(CLI::App& app, Action& chosen) {
  auto [line, options] =
      add_command(app, chosen, "bake",
                  "Bake a level that loads to the same bits, and print its hash", bake_command);
  line.add_option("LEVEL", options.level, "An OBJ, glTF, GLB or baked file")->required();
  add_file(line, "-o,--output", options.output, "The baked level; without it, nothing is written");
  add_value(line, "--up", "y|z", "The model's up axis; by default y",
            [&z_up = options.z_up](const std::string& text) {
              z_up = io::name_key(text) == "z";
              if (text.size() == 1 && (z_up || io::name_key(text) == "y")) return;
              throw BadInput("--up must be y or z, not " + io::in_quotes(text));
            });
  add_value(line, "--scale", "NUMBER", "Metres in one of the file's units; by default 1",
            [&scale = options.scale](const std::string& text) {
              const io::Result<double> value = io::parse_number(text);
              if (!value.ok()) throw BadInput("--scale: " + value.problem().cause);
              scale = *value;
            });
}

void add_selftest(CLI::App& app, Action& chosen) {
  add_command(app, chosen, "selftest", "Check that this build gives the known bits",
              selftest_command);
}

void add_eval(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(app, chosen, "eval", "Evaluate one formula", eval_command);
  line.add_option("FORMULA", options.formula, "A name from `aimstep formulas`")->required();
  line.add_option("ARGUMENTS", options.arguments, "key=value; a vector is x,y,z");
  line.add_flag("--json", options.json, "Print one JSON object");
  line.add_flag("--double", options.in_double, "Compute in double, not float");
}

void add_formulas(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(
      app, chosen, "formulas", "List the formulas, with equations and evidence", formulas_command);
  line.add_option("NAME", options.name, "One formula, or an area such as recoil");
}

void add_vectors(CLI::App& app, Action& chosen) {
  auto [line, options] =
      add_command(app, chosen, "vectors",
                  "Write a mechanic's inputs, states and outputs, for a port", vectors_command);
  line.add_option("MECHANIC", options.mechanic, "Without it, they are listed");
  add_value(line, "--seed", "N", "By default 0", [&seed = options.seed](const std::string& text) {
    seed = parse_value({"--seed", "", {}, Kind::whole}, text, Precision::in_double).whole;
  });
  add_value(line, "--steps", "N", "By default 240",
            [&steps = options.steps](const std::string& text) {
              steps = count_up_to("--steps", text, 100'000);
            });
  line.add_option("-o,--output", options.output, "JSON Lines; by default standard output")
      ->type_name("FILE")
      ->needs("MECHANIC");
  line.add_flag("--double", options.in_double, "Compute in double, not float");
}

void add_weapons(CLI::App& app, Action& chosen) {
  auto [line, options] =
      add_command(app, chosen, "weapons",
                  "List a table's weapons and what was assumed, or the presets", weapons_command);
  add_file(line, "TABLE", options.table, "A weapon table");
  line.add_option("--missiles", options.missiles, "By default, missiles.csv beside TABLE")
      ->type_name("FILE")
      ->needs("TABLE");
  line.add_option("--arcs", options.arcs, "By default, arcs.csv beside TABLE")
      ->type_name("FILE")
      ->needs("TABLE");
  for (const auto& [name, path] : {std::pair("--ammunition", &options.ammunition),
                                   {"--damage", &options.damage},
                                   {"--explosions", &options.explosions},
                                   {"--charges", &options.charges}}) {
    line.add_option(name, *path, "A combat table to join")->type_name("FILE")->needs("TABLE");
  }
  line.add_flag("--soldier", options.soldier, "The presets with their ammunition and damage")
      ->excludes("TABLE");
  add_value(line, "--export", "NAME", "Print this weapon as a table of one row",
            [&name = options.exported](const std::string& text) { name = text; });
}

void add_check(CLI::App& app, Action& chosen) {
  auto [line, options] = add_command(
      app, chosen, "check", "Compare a formula with a table of measurements", check_command);
  line.add_option("FORMULA", options.formula,
                  "A name from `aimstep formulas`, or damage for players' readings of it")
      ->required();
  line.add_option("TABLE", options.table, "Columns named like its arguments and outputs");
  line.add_option("ARGUMENTS", options.arguments, "key=value, the same for every row");
  add_tolerance(line, options.tolerance, "Exit with 1 if a residual is larger");
  add_value(line, "--fit", "a,b", "Fit these arguments by least squares",
            [&names = options.fit](const std::string& text) { names = split_at_commas(text); });
  add_file(line, "--plot", options.plot, "Draw the values and residuals as SVG");
  line.add_flag("--double", options.in_double, "Compute in double, not float");
}

void add_diff(CLI::App& app, Action& chosen) {
  auto [line, options] =
      add_command(app, chosen, "diff", "Find where two traces first differ", diff_command);
  line.add_option("A", options.first, "A trace")->required();
  line.add_option("B", options.second, "A trace with at least A's columns")->required();
  add_tolerance(line, options.tolerance, "Let numbers be this far apart, and ignore the hash");
}

void refuse_unknown_command(CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == word) return;
    names.push_back(command->get_name());
  }
  if (word.rfind('-', 0) != 0) throw BadInput(io::unknown_name("command", word, names));
}

ExitStatus run_tool(int argc, char** argv) {
  CLI::App app("Deterministic third-person-shooter mechanics", "aimstep");
  app.footer("Exit status: 0 done, 1 a comparison failed, 2 bad input.");
  app.set_version_flag("--version", fmt::format("aimstep {}, simulation version {}",
                                                library_version, simulation_version));
  app.require_subcommand(0, 1);
  Action chosen;
  for (const auto add : {add_demo, add_run, add_test, add_kill, add_replay, add_bake, add_eval,
                         add_formulas, add_vectors, add_weapons, add_check, add_diff, add_selftest})
    add(app, chosen);

  if (argc > 1) refuse_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    fmt::print("{}\n", version.what());
    return ExitStatus::done;
  } catch (const CLI::Success&) {
    fmt::print("{}", app.help());
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    throw BadInput(io::printable(error.what()) + "; --help lists the arguments");
  }
  if (!chosen) throw BadInput("a command is needed\n\n" + app.help());
  return chosen();
}

}  // namespace
}  // namespace aimstep::tool

int main(int argc, char** argv) {
  using namespace aimstep::tool;
  remove_temporary_files_on_signals();
  try {
    const ExitStatus status = run_tool(argc, argv);
    if (std::fflush(stdout) != 0) throw BadInput("standard output cannot be written");
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "aimstep: %s\n", error.what());  // fmt could throw in its turn
    return static_cast<int>(ExitStatus::bad_input);
  }
}
