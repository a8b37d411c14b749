#include "aimstep/io/config.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/weapons.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::test::config_files {

struct Dash {
  Real<float> speed = 12;
  Vec3<float> offset{0, 0.1, 0};
  FireMode mode = FireMode::single;

  template <class F>
  static constexpr void fields(F&& f) {
    f("speed", &Dash::speed, {"m/s", Evidence::ours, between(0, 50)});
    f("offset", &Dash::offset, {"m"});
    f("mode", &Dash::mode);
  }
};

/// A user's own configuration, with every shape of field.
template <class T>
struct Kit {
  Real<T> gain = 1;
  bool armed = false;
  std::uint32_t mask = 1;
  std::uint64_t seed = 0;
  std::int64_t bias = 0;
  BoundedArray<Real<T>, 200> curve{1, 2};
  Dash dash{};
  BoundedArray<Dash, 3> combo{Dash{}};
  std::array<Dash, 2> sides{};
  BoundedArray<BoundedArray<Dash, 2>, 2> tiers{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("gain", &Kit::gain);
    f("armed", &Kit::armed);
    f("mask", &Kit::mask);
    f("seed", &Kit::seed);
    f("the bias", &Kit::bias);
    f("curve", &Kit::curve);
    f("dash", &Kit::dash);
    f("combo", &Kit::combo);
    f("sides", &Kit::sides);
    f("tiers", &Kit::tiers);
  }

  Validation broken_rule() const {
    if (armed && combo.empty()) return ConfigError{"combo", "must not be empty when armed"};
    return std::nullopt;
  }
};

/// What differs after writing `config` and reading it back, or the problem.
template <class Config>
std::string lost_in_round_trip(const Config& config, const Config& read_over = {}) {
  const auto text = io::config_to_text(config);
  if (!text.ok()) return text.problem().message();
  const auto copy = io::config_from_text({"copy.toml", *text}, read_over);
  return copy.ok() ? difference(*copy, config) : copy.problem().message();
}

io::Result<Kit<float>> kit_from(const std::string& text) {
  return io::config_from_text<Kit<float>>({"kit.toml", text});
}

TEST_BOTH("the library's configuration comes back from TOML with the same bits", "[io]") {
  SimulationConfig<TestType> config;
  config.character.weapons.clear();
  for (const char* name : presets::weapon_names) {
    REQUIRE(config.character.weapons.push_back(presets::weapon<TestType>(name)));
  }
  CHECK(lost_in_round_trip(config) == "");
  CHECK(lost_in_round_trip({}, config) == "");
}

TEST_BOTH("a user's configuration comes back from TOML with the same bits", "[io]") {
  Kit<TestType> kit{-0.0, true, 0xFFFFFFFF, UINT64_MAX, INT64_MIN};
  kit.combo.resize(3);
  kit.combo[2].mode = FireMode::burst;
  kit.sides[1].offset.z = -7;
  kit.tiers.resize(2);
  kit.tiers[1].resize(2);
  kit.tiers[1][1].speed = 0.3;
  kit.curve = {0x1p-40, -0x1p30, 16777216, 1e9};
  Random random = make_stream(1, Stream::visual);
  while (kit.curve.size() < kit.curve.capacity()) {
    REQUIRE(kit.curve.push_back(std::exp2(uniform(random, -40, 30))));
  }
  CHECK(lost_in_round_trip(kit) == "");

  Kit<TestType> emptied;
  emptied.curve.clear();
  emptied.combo.clear();
  emptied.tiers.resize(1);
  CHECK(lost_in_round_trip(emptied, kit) == "");
}

TEST_CASE("a configuration is written in order, with its units and choices", "[io]") {
  CHECK(*io::config_to_text(Dash{}) ==
        "speed = 12.0  # m/s\n"
        "offset = [0.0, 0.1, 0.0]  # m\n"
        "mode = \"single\"  # automatic, single, burst, all_barrels\n");
  CHECK(io::config_to_text(Dash{51}).problem().cause.rfind("speed: ", 0) == 0);
}

TEST_CASE("a TOML file changes only the fields that it names", "[io]") {
  Kit<float> base;
  base.mask = 6;
  Kit<float> wanted = base;
  wanted.dash = {3, {1, 2, 3}, FireMode::burst};
  wanted.curve = {1, 5, 7};
  for (const std::string text :
       {"curve = [1, 5, 7]\n[dash]\nspeed = 3\noffset = [1, 2, 3]\nmode = 'burst'",
        "\xEF\xBB\xBF"
        "curve.1 = 5\r\ncurve.2 = 7\r\ndash = [3.0, {x = 1, y = 2, z = 3}, 'Burst']\r\n",
        "curve = {size = 3, 1 = 5, 2 = 7}\ndash = [3, [1, 2, 3], 'burst']",
        "curve = {count = 3, 1 = 5, 2 = 7}\ndash = [3, [1, 2, 3], 'burst']"}) {
    const auto kit = io::config_from_text({"kit.toml", text}, base);
    CAPTURE(text);
    REQUIRE(kit.ok());
    CHECK(difference(*kit, wanted).empty());
  }
}

TEST_CASE("a list's items may be named by index, past ten too", "[io]") {
  std::string text;
  for (int i = 0; i < 12; ++i) text += fmt::format("curve.{0} = {0}\n", i);
  const auto kit = kit_from(text);
  REQUIRE(kit.ok());
  CHECK((kit->curve.size() == 12 && kit->curve[2] == 2 && kit->curve[11] == 11));
}

TEST_CASE("a bad TOML file is refused with its file, line and cause", "[io]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"gian = 1", "kit.toml:2: unknown key 'gian'; did you mean 'gain'?"},
      {"gain = '1'", "kit.toml:2: gain: must be a number, not the text '1'"},
      {"gain = nan", "kit.toml:2: gain: nan "},
      {"gain = 1,5", "kit.toml:2: "},
      {"gain = 1\ngain = 2", "kit.toml:3: "},
      {"armed = 1", "kit.toml:2: armed: must be true or false, not 1"},
      {"mask = 0x100000000", "kit.toml:2: mask: 4294967296 must be at most 4294967295"},
      {"mask = 1.5", "kit.toml:2: mask: must be a whole number, not 1.5"},
      {"seed = '18446744073709551616'", "kit.toml:2: seed: must be a whole number"},
      {"dash.mode = 'brust'",
       "kit.toml:2: dash.mode: unknown value 'brust'; did you mean 'burst'?"},
      {"dash.offset = [1, 2]", "kit.toml:2: dash.offset: must have 3 items, not 2"},
      {"[[combo]]\n[[combo]]\nspeed = 51", "kit.toml:4: combo[1].speed: "},
      {"combo = [{}, {}, {}, {}]", "kit.toml:2: combo: must have at most 3 items, not 4"},
      {"curve.5 = 1", "kit.toml:2: curve[5]: there is no such item in a list of 2"},
      {"armed = true\ncombo = []", "kit.toml:3: combo: must not be empty when armed"},
      {"#" + std::string(io::longest_toml_line, ' '), "kit.toml:2: a line may have at most"},
      {std::string("g\0a\0", 4), "kit.toml: it is not UTF-8 text"},
      {std::string(io::most_toml_bytes, '\n'), "kit.toml: it is larger than the limit of 16 MiB"}};
  for (const auto& [text, start] : cases) {
    const auto kit = kit_from("# tuning\n" + text);
    CHECK((kit.ok() ? "accepted" : kit.problem().message().substr(0, start.size())) == start);
  }
  CHECK(kit_from("\r\n").problem().message() == "kit.toml: the file is empty");
  CHECK(kit_from("# nothing is tuned").ok());
  const io::Problem problem = kit_from("\n\ngain = true").problem();
  CHECK((problem.file == "kit.toml" && problem.line == 3));
}

TEST_CASE("a configuration's file is replaced whole, or not at all", "[io]") {
  const ScratchFolder folder;
  const std::string path = folder.path("dash.toml");
  CHECK(io::read_config<Dash>(path).problem().message().rfind(path + ": cannot be read", 0) == 0);
  CHECK_FALSE(io::write_config(path, Dash{5}));
  CHECK_FALSE(io::write_config(path, Dash{7}));
  CHECK(io::write_config(path, Dash{51}));
  CHECK(io::write_config(folder.path("absent/dash.toml"), Dash{}));
  CHECK(io::write_config(folder.path(""), Dash{}));
  CHECK_FALSE(io::read_config<Dash>(folder.path("")).ok());
  CHECK(io::read_config<Dash>(path)->speed == 7);
  CHECK(folder.file_count() == 1);
}

}  // namespace aimstep::test::config_files
