// The small tables in tests/io/tables, with invented numbers, and ways to spoil them.
#pragma once

#include <string>
#include <vector>

#include "aimstep/io/assumption.hpp"
#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::test::sample_tables {

inline std::string path_of(const std::string& name) {
  return AIMSTEP_SOURCE_DIR "/tests/io/tables/" + name;
}

inline io::NamedText text_of(const std::string& name) {
  return {name, read_file(path_of(name))};
}

/// With every `from` replaced; there must be one.
inline io::NamedText edited(io::NamedText table, const std::string& from, const std::string& to) {
  std::size_t at = table.text.find(from);
  REQUIRE(at != std::string::npos);
  for (; at != std::string::npos; at = table.text.find(from, at + to.size())) {
    table.text.replace(at, from.size(), to);
  }
  return table;
}

/// As a German spreadsheet saves it, under a title and with a header in capitals.
inline io::NamedText resaved(io::NamedText table) {
  for (std::size_t i = 0; table.text.at(i) != '\n'; ++i) {
    char& letter = table.text[i];
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    if (letter == '_') letter = ' ';
  }
  table = edited(edited(edited(table, ",", ";"), ".", ","), "\n", "\r\n");
  table.text.insert(0, "\xEF\xBB\xBFOur numbers\r\n\r\n");
  return table;
}

template <class V>
V must(const io::Result<V>& result) {
  if (!result.ok()) FAIL(result.problem().message());
  return *result;
}

template <class V>
std::string refusal(const io::Result<V>& result) {
  return result.ok() ? "accepted" : result.problem().message();
}

/// Its text, or "" if the field was not assumed.
inline std::string assumption(const std::vector<io::Assumption>& assumed,
                              const std::string& field) {
  for (const io::Assumption& entry : assumed) {
    if (entry.field == field) return entry.text();
  }
  return "";
}

}  // namespace aimstep::test::sample_tables
