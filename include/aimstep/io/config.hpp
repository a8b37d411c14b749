// Any configuration to and from TOML (docs/io.md): any struct that has a field list.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "aimstep/core/validate.hpp"
#include "aimstep/io/assign.hpp"
#include "aimstep/io/detail/replace_file.hpp"
#include "aimstep/io/detail/toml_writer.hpp"
#include "aimstep/io/toml.hpp"

namespace aimstep::io {

namespace detail {

template <class Config>
Result<Config> config_from(const Result<Setting>& root, Config config) {
  if (!root.ok()) return root.problem();
  if (auto bad = assign(config, *root)) return *bad;
  if (const Validation error = validate(config)) return root->problem(*error);
  return config;
}

}  // namespace detail

/// `base` with the fields that the file names changed. It has passed `validate`.
template <class Config>
Result<Config> read_config(const std::string& path, const Config& base = {}) {
  return detail::config_from(read_toml(path), base);
}

template <class Config>
Result<Config> config_from_text(const NamedText& file, const Config& base = {}) {
  return detail::config_from(toml_from_text(file), base);
}

/// Every field, so that it reads back with the same bits over any base. A configuration that would
/// not, because it is not valid or is past TOML's limits here, is a problem.
template <class Config>
Result<std::string> config_to_text(const Config& config) {
  if (const Validation error = validate(config)) {
    return problem(fmt::format("{}: {}", error->field.view(), error->reason.view()));
  }
  NamedText written{"", detail::TomlWriter::write(config)};
  const Result<Setting> read = toml_from_text(written);
  if (!read.ok()) return problem(read.problem().cause);
  return std::move(written.text);
}

/// After a problem, the file is as it was.
template <class Config>
[[nodiscard]] std::optional<Problem> write_config(const std::string& path, const Config& config) {
  const Result<std::string> text = config_to_text(config);
  if (!text.ok()) return Problem{printable(path), 0, "", text.problem().cause};
  return detail::replace_file(path, *text);
}

}  // namespace aimstep::io
