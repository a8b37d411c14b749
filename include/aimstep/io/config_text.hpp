// The half of config.hpp that needs no files: any configuration to and from TOML text.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

#include "aimstep/core/validate.hpp"
#include "aimstep/io/assign.hpp"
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

}  // namespace aimstep::io
