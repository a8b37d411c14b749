#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "support/catch.hpp"

namespace aimstep::test {

/// The path of a file of outside data. Without AIMSTEP_DATA it says that the test is skipped.
inline std::optional<std::string> data_file(const std::string& name) {
  const char* folder = std::getenv("AIMSTEP_DATA");
  if (folder != nullptr && *folder != '\0') return std::string(folder) + "/" + name;
  WARN("skipped: needs " << name << "; configure with -DAIMSTEP_DATA=FOLDER");
  return std::nullopt;
}

}  // namespace aimstep::test
