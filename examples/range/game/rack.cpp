#include "range/game/rack.hpp"

#include <algorithm>
#include <utility>

#include "aimstep/presets/weapons.hpp"
#include "range/game/cast.hpp"

namespace aimstep::range {
namespace {

constexpr std::size_t most_rows = 2000;

bool has_assumed_path(const io::TableWeapon<float>& weapon) {
  return std::any_of(weapon.assumed.begin(), weapon.assumed.end(),
                     [](const io::Assumption& assumed) { return assumed.field == "path"; });
}

/// A weapon that hurts nobody is no use in a match, so it borrows from the most alike of the
/// soldier's.
void lend_damage(io::TableWeapon<float>& weapon) {
  WeaponPayload<float>& payload = weapon.config.payload;
  if (payload.round.hit.damage > 0 || payload.round.hit.durable_damage > 0 ||
      !payload.explosions.empty() || !payload.others.empty()) {
    return;
  }
  const auto& own = untuned_match().kits[0].character.weapons;
  const auto goes_alike = [&](const auto& other) { return other.path == weapon.config.path; };
  auto lender =
      static_cast<std::size_t>(std::find_if(own.begin(), own.end(), goes_alike) - own.begin());
  const std::optional<std::size_t> namesake = presets::weapon_index(weapon.name);
  if (namesake && goes_alike(own[*namesake])) lender = *namesake;
  payload = own[lender].payload;
  weapon.assumed.push_back(
      {"payload", presets::weapon_names.at(lender), Evidence::ours, "no table gives its damage"});
}

}  // namespace

std::optional<io::Problem> Rack::add(const Files& given) {
  Files files = files_;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!given[i].text.empty()) files[i] = given[i];
  }
  // The others are checked when they come, even ahead of the weapons.
  const bool has_weapons = !files[0].text.empty();
  auto weapons = io::WeaponTables::from_text(
      has_weapons ? files[0] : io::NamedText{"", "name,rpm\nnone,60\n"}, files[1], files[2]);
  if (!weapons.ok()) return weapons.problem();
  auto combat = io::CombatTables::from_text(files[3], files[4], files[5], files[6]);
  if (!combat.ok()) return combat.problem();
  std::vector<std::string> names = has_weapons ? weapons->names() : std::vector<std::string>();
  if (names.size() > most_rows) {
    return io::Problem{
        files[0].name, 0, "",
        fmt::format("has {} weapons, and the page takes {}", names.size(), most_rows)};
  }
  files_ = std::move(files);
  names_ = std::move(names);
  weapons_ = std::move(*weapons);
  combat_ = std::move(*combat);
  combat_names_ = combat_.names();
  return std::nullopt;
}

Json Rack::view() const {
  Json::array_t files;
  for (const io::NamedText& file : files_) {
    if (!file.text.empty()) files.emplace_back(file.name);
  }
  std::vector<std::string> warnings = combat_.warnings();
  if (!names_.empty()) {
    for (const std::string& warning : weapons_.warnings()) warnings.push_back(warning);
  }
  Json::array_t bad_rows;
  bool guesses = false;
  for (std::size_t row = 0; row < names_.size(); ++row) {
    const auto read = as_written(row);
    if (!read.ok()) bad_rows.emplace_back(read.problem().message());
    guesses |= read.ok() && has_assumed_path(*read);
  }
  Json::array_t lacking;
  if (guesses && files_[1].text.empty()) lacking.emplace_back("missiles.csv");
  if (guesses && files_[2].text.empty()) lacking.emplace_back("arcs.csv");
  return {{"files", files},
          {"names", names_},
          {"warnings", warnings},
          {"badRows", bad_rows},
          {"lacking", lacking}};
}

io::Result<io::TableWeapon<float>> Rack::weapon(std::size_t row) const {
  if (row >= names_.size()) return io::problem("there is no such row");
  auto weapon = as_written(row);
  if (weapon.ok()) lend_damage(*weapon);
  return weapon;
}

/// The combat tables may be left from another weapon table, so they need not have every row.
io::Result<io::TableWeapon<float>> Rack::as_written(std::size_t row) const {
  const std::string wanted = io::name_key(names_[row]);
  const bool in_combat =
      std::any_of(combat_names_.begin(), combat_names_.end(),
                  [&](const auto& name) { return io::name_key(name) == wanted; });
  return in_combat ? combat_.weapon(weapons_, names_[row]) : weapons_.weapon_at(row);
}

}  // namespace aimstep::range
