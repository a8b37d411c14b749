#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace aimstep::tool {

/// Why a file may differ from something of another simulation version: whole lines, or "" if the
/// versions are the same.
inline std::string version_note(const std::string& file, std::int64_t version,
                                const std::string& other, std::int64_t other_version) {
  if (version == other_version) return "";
  return fmt::format(
      "{} is from simulation version {}, {} than {} (version {})\n"
      "docs/upgrading.md of the newer release lists what changed between them\n",
      file, version, version < other_version ? "older" : "newer", other, other_version);
}

}  // namespace aimstep::tool
