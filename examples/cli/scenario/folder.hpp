#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "cli/scenario/command_line.hpp"
#include "cli/scenario/keys.hpp"

namespace aimstep::tool {

/// Finds the files that a scenario names.
struct ScenarioFolder {
  std::filesystem::path path;

  /// Beside the scenario. One from the command line that is not there is in the working folder.
  /// Empty for no setting.
  std::string file(const Setting* setting) const {
    if (setting == nullptr) return "";
    if (text_of(*setting).empty()) refuse(*setting, "must name a file");
    const std::filesystem::path beside = path / text_of(*setting);
    std::error_code ignored;
    if (std::filesystem::exists(beside, ignored)) return beside.string();
    if (is_from_command_line(*setting) && std::filesystem::exists(text_of(*setting), ignored)) {
      return text_of(*setting);
    }
    refuse(*setting, "there is no file " + io::printable(beside.string()));
  }
};

}  // namespace aimstep::tool
