// toml++, which reports errors in one way with exceptions and in another without.
#pragma once

// A shared build of toml++, such as Debian's, holds only the parser that throws. Without
// exceptions, the other is compiled from its headers.
#if !defined(__cpp_exceptions) && !defined(_CPPUNWIND) && !defined(TOML_LIB_MAJOR) && \
    defined(TOML_SHARED_LIB) && TOML_SHARED_LIB
#undef TOML_SHARED_LIB
#undef TOML_HEADER_ONLY
#endif
#include <toml++/toml.h>

#include <string_view>
#include <utility>

#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io::detail {

inline Result<toml::table> parse_toml(const NamedText& file) {
  const auto problem_of = [&](const toml::parse_error& error) {
    return Problem{file.name, error.source().begin.line, "", printable(error.description())};
  };
#if TOML_EXCEPTIONS
  try {
    return toml::parse(std::string_view(file.text));
  } catch (const toml::parse_error& error) {
    return problem_of(error);
  }
#else
  toml::parse_result parsed = toml::parse(std::string_view(file.text));
  if (!parsed) return problem_of(parsed.error());
  return std::move(parsed).table();
#endif
}

}  // namespace aimstep::io::detail
