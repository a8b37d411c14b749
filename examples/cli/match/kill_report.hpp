// What `aimstep kill` prints, writes and draws. The trials are by weapon, then stance, then range.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/match/kill_trial.hpp"

namespace aimstep::tool {

/// Seven colours, solid and dashed.
inline constexpr std::size_t most_plotted_weapons = 14;

std::string kill_table(const std::vector<KillTrial>& trials);
std::string kill_csv(const std::vector<KillTrial>& trials);
std::string kill_runs_csv(const std::vector<KillTrial>& trials);
std::string kill_plot(const std::vector<KillTrial>& trials, const std::string& title,
                      const std::string& subtitle);

}  // namespace aimstep::tool
