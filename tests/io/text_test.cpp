#include "aimstep/io/text.hpp"

#include <string>
#include <utility>
#include <vector>

#include "support/catch.hpp"

namespace aimstep::test::users_text {

TEST_CASE("printable text is valid UTF-8 on one line", "[io]") {
  const std::string unknown = "\xEF\xBF\xBD";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x94\xAB", "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x94\xAB"},
      {std::string("a\n\x7F\0z", 5), "a   z"},
      {"caf\xE9 noir", "caf" + unknown + " noir"},  // Latin-1
      {"caf\xE9", "caf" + unknown},
      {"\xE9s", unknown + "s"},
      {"\xF0s!", unknown + "s!"},
      {"a\xE2\x82", "a" + unknown},  // cut short
      {"\xC0\x80z", unknown + "z"},  // overlong
      {"\xED\xA0\x80", unknown},     // a surrogate
      {"\xEF\xBF\xBF", unknown}};    // XML forbids it
  for (const auto& [text, shown] : cases) CHECK(io::printable(text) == shown);
}

}  // namespace aimstep::test::users_text
