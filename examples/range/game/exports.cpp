// The module's interface to page/game.ts. Texts come in through `range_argument`. A function that
// returns a pointer has left a reply there, of `range_reply_size` bytes.
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "aimstep/io/weapon_export.hpp"
#include "range/game/armoury.hpp"
#include "range/game/view.hpp"

namespace aimstep::range {
namespace {

using Input = CharacterInput<float>;

/// Bit i of the page's mask is button i; the stance keys follow.
constexpr std::array buttons{&Input::aim,      &Input::fire,          &Input::sprint,
                             &Input::jump,     &Input::dive,          &Input::reload,
                             &Input::interact, &Input::swap_shoulder, &Input::next_fire_mode};
constexpr std::size_t crouch_bit = buttons.size();
constexpr std::size_t prone_bit = crouch_bit + 1;

struct Game {
  Armoury armoury;
  Session session{armoury.config()};
  std::optional<io::WeaponTables> tables;
  std::optional<Station> destination;
  std::array<std::string, 6> arguments;
  std::string reply;
};

Game& game() {
  static Game the_game;
  return the_game;
}

std::size_t slot_of(std::uint32_t index) {
  return index % game().armoury.config().character.weapons.size();
}

const char* reply(std::string bytes) {
  game().reply = std::move(bytes);
  return game().reply.data();
}

/// A table's text may be in any encoding.
const char* reply_with(const Json& json) {
  return reply(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

const char* refuse(const io::Problem& problem) {
  return reply_with({{"error", problem.message()}});
}

/// A stance's key asks for it, or to stand if that is where the character is already going.
StanceRequest toggled(Stance stance, StanceRequest request) {
  const bool there = game().session.now().output.posture.stance.goal == stance;
  return there ? StanceRequest::stand : request;
}

void send_to(const Station& station, Input& input) {
  const CharacterState<float>& character = game().session.now().world.simulation.character;
  input.teleport = true;
  input.teleport_to = station.feet;
  input.look = {wrap(radians(station.yaw_deg) - character.yaw), -character.pitch};
}

Json weapon_view(const std::string& name, const WeaponConfig<float>& weapon) {
  return {{"name", name},
          {"path", weapon.path},
          {"label", io::path_label(weapon)},
          {"magazine", is_continuous(weapon.path) ? 0 : weapon.fire.magazine_size},
          {"reloadTime", weapon.fire.reload_time},
          {"pellets", weapon.spread.pellets},
          {"handling", weapon.handling},
          {"muzzle", weapon.gun.muzzle},
          {"charged", weapon.charged},
          {"chargeMinimum", weapon.charge.minimum},
          {"chargeOrdinary", weapon.charge.ordinary},
          {"chargeUpper", weapon.charge.upper},
          {"heatLimit", weapon.laser.heat_limit},
          {"warmupThreshold", weapon.laser.warmup_threshold}};
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

char* range_argument(std::uint32_t index, std::uint32_t size) {
  std::string& argument = game().arguments[index % game().arguments.size()];
  argument.resize(size);
  return argument.data();
}

std::size_t range_reply_size() {
  return game().reply.size();
}

void range_advance(double seconds, double look_right, double look_up, double move_right,
                   double move_forward, std::uint32_t mask, std::uint32_t slot) {
  const auto down = [&](std::size_t bit) { return ((mask >> bit) & 1U) != 0; };
  Input input{{look_right, look_up}, {move_right, move_forward}};
  for (std::size_t i = 0; i < buttons.size(); ++i) input.*buttons[i] = down(i);
  if (down(crouch_bit)) input.stance = toggled(Stance::crouch, StanceRequest::crouch);
  if (down(prone_bit)) input.stance = toggled(Stance::prone, StanceRequest::prone);
  input.weapon = static_cast<std::uint8_t>(slot_of(slot));
  if (const auto station = std::exchange(game().destination, {})) send_to(*station, input);
  game().session.advance(seconds, input);
}

void range_seek(double tick) {
  game().session.seek(static_cast<std::int64_t>(tick));
}

/// It takes effect in the next tick.
void range_go_to(std::uint32_t station) {
  game().destination = stations[station % stations.size()];
}

/// Likewise.
void range_place(double x, double y, double z, double yaw_deg) {
  game().destination = Station{"", {x, y, z}, yaw_deg};
}

const char* range_level() {
  return reply_with(level_view(game().session.level()));
}

const char* range_frame() {
  return reply_with(frame_view(game().session));
}

const char* range_marks(std::uint32_t known) {
  return reply_with(marks_view(game().session, known));
}

const char* range_plots() {
  return reply_with(plots_view(game().session));
}

const char* range_weapons() {
  const auto& weapons = game().armoury.config().character.weapons;
  Json::array_t views;
  for (std::size_t slot = 0; slot < weapons.size(); ++slot) {
    views.push_back(weapon_view(game().armoury.name(slot), weapons[slot]));
  }
  return reply_with({{"weapons", views}});
}

const char* range_fields(std::uint32_t slot) {
  return reply_with({{"fields", game().armoury.fields_view(slot_of(slot))}});
}

/// Arguments: the field's path and its new value.
const char* range_tune(std::uint32_t slot) {
  const auto& texts = game().arguments;
  if (const auto problem = game().armoury.tune(slot_of(slot), texts[0], texts[1])) {
    return refuse(*problem);
  }
  game().session.configure(game().armoury.config());
  return reply("{}");
}

void range_reset_tuning() {
  game().armoury.reset();
  game().session.configure(game().armoury.config());
}

/// Arguments: a name and a text for the weapon table, then for missiles and for arcs.
const char* range_load_tables() {
  const auto& texts = game().arguments;
  auto tables =
      io::WeaponTables::from_text({texts[0], texts[1]}, {texts[2], texts[3]}, {texts[4], texts[5]});
  if (!tables.ok()) return refuse(tables.problem());
  if (tables->names().empty()) return refuse({texts[0], 0, "", "has no weapons"});
  game().tables = std::move(*tables);
  return reply_with({{"names", game().tables->names()}, {"warnings", game().tables->warnings()}});
}

const char* range_equip(std::uint32_t slot, std::uint32_t row) {
  if (!game().tables || row >= game().tables->names().size()) {
    return refuse(io::problem("there is no such row"));
  }
  const auto weapon = game().tables->weapon_at(row);
  if (!weapon.ok()) return refuse(weapon.problem());
  game().armoury.equip(slot_of(slot), *weapon);
  game().session.configure(game().armoury.config());
  Json::array_t assumed;
  for (const io::Assumption& assumption : weapon->assumed) assumed.emplace_back(assumption.text());
  return reply_with({{"cannotFire", weapon->cannot_fire}, {"assumed", assumed}});
}

const char* range_export_weapon(std::uint32_t slot) {
  const Armoury& armoury = game().armoury;
  const auto table = io::weapon_as_table(armoury.name(slot_of(slot)),
                                         armoury.config().character.weapons[slot_of(slot)]);
  if (!table.ok()) return refuse(table.problem());
  return reply_with({{"table", *table}});
}

const char* range_recording() {
  return reply(game().session.recording());
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace aimstep::range
