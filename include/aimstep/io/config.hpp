// Any configuration to and from TOML (docs/io.md): any struct that has a field list.
#pragma once

#include <optional>
#include <string>

#include "aimstep/io/config_text.hpp"
#include "aimstep/io/detail/replace_file.hpp"

namespace aimstep::io {

template <class Config>
Result<Config> read_config(const std::string& path, const Config& base = {}) {
  const Result<NamedText> file = detail::read_file(path, most_toml_bytes);
  if (!file.ok()) return file.problem();
  return config_from_text(*file, base);
}

/// After a problem, the file is as it was.
template <class Config>
[[nodiscard]] std::optional<Problem> write_config(const std::string& path, const Config& config) {
  const Result<std::string> text = config_to_text(config);
  if (!text.ok()) return Problem{printable(path), 0, "", text.problem().cause};
  return detail::replace_file(path, *text);
}

}  // namespace aimstep::io
