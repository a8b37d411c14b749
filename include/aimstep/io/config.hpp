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

/// `base` with the fields that the text names changed. It has passed `validate`.
template <class Config>
Result<Config> config_from_text(const NamedText& file, Config base = {}) {
  // An editor empties a file before it writes it, and a hot reload must not take that for tuning.
  if (trimmed(file.text).empty()) return Problem{file.name, 0, "", "the file is empty"};
  const Result<Setting> root = toml_from_text(file);
  if (!root.ok()) return root.problem();
  if (auto bad = assign(base, *root)) return *bad;
  if (const Validation error = validate(base)) return root->problem(*error);
  return base;
}

template <class Config>
Result<Config> read_config(const std::string& path, const Config& base = {}) {
  const Result<NamedText> file = detail::read_file(path, most_toml_bytes);
  if (!file.ok()) return file.problem();
  return config_from_text(*file, base);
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
