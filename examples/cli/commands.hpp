// One function for each command, each in a source file of its name. main.cpp fills the options in.
// Bad input throws BadInput.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace aimstep::tool {

enum class ExitStatus : std::uint8_t { done = 0, comparison_failed = 1, bad_input = 2 };

inline constexpr const char* evidence_legend =
    "Evidence: R recovered from the game, D datamined, P an article's prototype, O ours.";

struct RunOptions {
  std::string scenario;
  std::vector<std::string> assignments;
  std::optional<std::string> csv;
  std::optional<std::string> events;
  std::optional<std::string> plot;
  std::optional<std::string> pose_at;
  std::optional<std::string> expect;
  std::optional<double> tolerance;
  std::optional<std::string> record;
  bool in_double = false;
};
ExitStatus run_command(const RunOptions& options);

struct DemoOptions {
  std::string plot = "aimstep-demo.svg";
};
ExitStatus demo_command(const DemoOptions& options);

struct ReplayOptions {
  std::string file;
};
ExitStatus replay_command(const ReplayOptions& options);

struct BakeOptions {
  std::string level;
  std::optional<std::string> output;  ///< none only to report
  bool z_up = false;
  double scale = 1;
};
ExitStatus bake_command(const BakeOptions& options);

struct SelftestOptions {};
ExitStatus selftest_command(const SelftestOptions& options);

struct EvalOptions {
  std::string formula;
  std::vector<std::string> arguments;
  bool json = false;
  bool in_double = false;
};
ExitStatus eval_command(const EvalOptions& options);

struct FormulasOptions {
  std::string name;  ///< a formula, or an area such as `recoil`; empty for all
};
ExitStatus formulas_command(const FormulasOptions& options);

struct WeaponsOptions {
  std::optional<std::string> table;  ///< none for the presets
  std::string missiles;
  std::string arcs;
  std::optional<std::string> exported;  ///< the weapon to print as a table
};
ExitStatus weapons_command(const WeaponsOptions& options);

struct CheckOptions {
  std::string formula;
  std::string table;
  std::vector<std::string> arguments;
  std::optional<double> tolerance;
  std::vector<std::string> fit;
  std::optional<std::string> plot;
  bool in_double = false;
};
ExitStatus check_command(const CheckOptions& options);

struct DiffOptions {
  std::string first;
  std::string second;
  std::optional<double> tolerance;
};
ExitStatus diff_command(const DiffOptions& options);

}  // namespace aimstep::tool
