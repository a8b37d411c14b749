// The module's interface to page/game.ts. Texts come in through `range_argument`. A function that
// returns a pointer has left a reply there, of `range_reply_size` bytes.
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "aimstep/io/weapon_export.hpp"
#include "aimstep/replay/baked_level.hpp"
#include "range/game/armoury.hpp"
#include "range/game/bakery.hpp"
#include "range/game/rack.hpp"
#include "range/game/survey.hpp"
#include "range/game/view.hpp"

namespace aimstep::range {
namespace {

using Input = CharacterInput<float>;

/// Bit i of the page's mask is button i; the stance keys follow.
constexpr std::array buttons{&Input::aim,
                             &Input::fire,
                             &Input::sprint,
                             &Input::jump,
                             &Input::dive,
                             &Input::reload,
                             &Input::interact,
                             &Input::swap_shoulder,
                             &Input::next_fire_mode,
                             &Input::next_fire_rate,
                             &Input::scope,
                             &Input::assisted};
constexpr std::size_t crouch_bit = buttons.size();
constexpr std::size_t prone_bit = crouch_bit + 1;

struct Game {
  Armoury armoury;
  Rack rack;
  std::unique_ptr<Session> session;

  Game() { start(std::make_shared<const Site>(firing_range()), std::nullopt, false); }

  /// A new match, with the same tuning, foes and connection.
  void start(std::shared_ptr<const Site> site, const std::optional<Station>& place,
             bool networked) {
    Command standing = session ? session->next : Command{armoury.tuning()};
    standing.destination.reset();
    const std::uint8_t held = std::exchange(standing.player, {}).weapon;
    standing.player.weapon = held;
    const Station first = place.value_or(site->stations[0]);
    session.reset();  // first, so that its memory serves again
    session = std::make_unique<Session>(std::move(site), first, networked, std::move(standing));
  }
};

Game& game() {
  static Game the_game;
  return the_game;
}

/// Apart from the game, which an instance that only bakes never makes.
struct Mailbox {
  std::array<std::string, 2 * std::tuple_size_v<Rack::Files>> arguments;
  std::string reply;
  std::string baked;
} mailbox;

/// A name and a content, from two arguments.
io::NamedText take_file(std::size_t index = 0) {
  return {std::move(mailbox.arguments[2 * index]), std::move(mailbox.arguments[2 * index + 1])};
}

std::size_t weapon_slot(std::uint32_t index) {
  return index % game().armoury.tuning()->character.weapons.size();
}

const char* reply(std::string bytes) {
  mailbox.reply = std::move(bytes);
  return mailbox.reply.data();
}

/// A table's text may be in any encoding.
const char* reply_with(const Json& json) {
  return reply(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

const char* refuse(const io::Problem& problem) {
  return reply_with({{"error", problem.message()}});
}

/// After an attempt to change the armoury.
const char* retuned(const std::optional<io::Problem>& problem = std::nullopt) {
  game().session->next.tuning = game().armoury.tuning();
  return problem ? refuse(*problem) : reply("{}");
}

/// A stance's key asks for it, or to stand if that is where the character is already going.
StanceRequest toggled(Stance stance, StanceRequest request) {
  const bool there = game().session->now().own.posture.stance.goal == stance;
  return there ? StanceRequest::stand : request;
}

Json weapon_view(const std::string& name, const WeaponConfig<float>& weapon) {
  const AmmunitionConfig<float>& supply = weapon.fire.ammunition;
  return {{"name", name},
          {"path", weapon.path},
          {"label", io::path_label(weapon)},
          {"spareUnit", supply.spare_unit},
          {"hasRates", weapon.fire.rpm_low > 0 || weapon.fire.rpm_high > 0},
          {"hasScope", weapon.scope.enabled},
          {"pellets", weapon.spread.pellets},
          {"handling", weapon.handling},
          {"muzzle", weapon.gun.muzzle},
          {"charged", weapon.charged},
          {"chargeMinimum", weapon.charge.minimum},
          {"chargeOrdinary", weapon.charge.ordinary},
          {"chargeUpper", weapon.charge.upper}};
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

char* range_argument(std::uint32_t index, std::uint32_t size) {
  std::string& argument = mailbox.arguments[index % mailbox.arguments.size()];
  argument.resize(size);
  return argument.data();
}

std::size_t range_reply_size() {
  return mailbox.reply.size();
}

// Playing.

void range_advance(double seconds, double look_right, double look_up, double move_right,
                   double move_forward, std::uint32_t mask, std::uint32_t slot) {
  const auto down = [&](std::size_t bit) { return ((mask >> bit) & 1U) != 0; };
  Input input{{look_right, look_up}, {move_right, move_forward}};
  input.look = input.look / game().session->now().own.scope.magnification;
  for (std::size_t i = 0; i < buttons.size(); ++i) input.*buttons[i] = down(i);
  if (down(crouch_bit)) input.stance = toggled(Stance::crouch, StanceRequest::crouch);
  if (down(prone_bit)) input.stance = toggled(Stance::prone, StanceRequest::prone);
  input.weapon = static_cast<std::uint8_t>(weapon_slot(slot));
  game().session->advance(seconds, input);
}

void range_seek(double tick) {
  game().session->seek(static_cast<std::int64_t>(tick));
}

/// This and the next three take effect in the next tick.
void range_go_to(std::uint32_t station) {
  const std::vector<Station>& stations = game().session->site()->stations;
  game().session->next.destination = stations[station % stations.size()];
}

void range_place(double x, double y, double z, double yaw_deg) {
  game().session->next.destination = Station{"", {x, y, z}, yaw_deg};
}

void range_set_foes(std::uint32_t bots, bool turret, bool hostile) {
  game().session->next.foes = {bots < most_bots ? bots : most_bots, turret, hostile};
}

void range_set_connection(double round_trip, double jitter, double loss, bool compensated) {
  game().session->next.connection = {{Number(round_trip) / 2, jitter, loss}, compensated};
}

/// It starts a new match, with the player where it stands.
void range_set_networked(bool networked) {
  const Session& old = *game().session;
  const CharacterOutput<float>& own = old.now().own;
  std::optional<Station> here;
  if (old.now().is_alive() && own.walk.grounded && own.posture.stance.stance == Stance::stand)
    here = {"", own.walk.position, degrees(own.yaw)};
  game().start(old.site(), here, networked);
}

const char* range_recording() {
  const Bytes file = game().session->recording();
  return reply({file.begin(), file.end()});
}

// Drawing.

const char* range_level() {
  return reply_with(level_view(*game().session->site()));
}

/// Of a level from a file: nine floats for each.
const char* range_triangles() {
  const std::vector<Point> corners = corners_of(game().session->site()->level.source());
  return reply({reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(Point)});
}

const char* range_frame() {
  return reply_with(frame_view(*game().session));
}

const char* range_hitboxes() {
  return reply_with(hitboxes_view(*game().session));
}

const char* range_marks(std::uint32_t known) {
  return reply_with(marks_view(*game().session, known));
}

const char* range_plots() {
  return reply_with(plots_view(*game().session));
}

// Levels. The arguments of the first and the third are a file's name and its bytes.

const char* range_bake(bool z_is_up, double scale) {
  auto baked = bake(take_file(), {z_is_up ? io::UpAxis::z : io::UpAxis::y, scale});
  if (!baked.ok()) return refuse(baked.problem());
  mailbox.baked = std::move(*baked);
  return reply("{}");
}

const char* range_baked() {
  return reply(std::move(mailbox.baked));
}

const char* range_play_baked() {
  const io::NamedText file = take_file();
  const auto refuse_it = [&](const char* cause) {
    return refuse({io::printable(file.name), 0, "", cause});
  };
  Level level;
  if (const auto error = load_level(level, Bytes(file.text.begin(), file.text.end())))
    return refuse_it(error->reason.c_str());
  std::optional<Site> site = survey(file.name, std::move(level));
  if (!site) return refuse_it("it has too little ground to stand on; try another up axis or scale");
  game().start(std::make_shared<const Site>(std::move(*site)), std::nullopt,
               game().session->networked());
  return reply("{}");
}

void range_play_firing_range() {
  game().start(std::make_shared<const Site>(firing_range()), std::nullopt,
               game().session->networked());
}

// Tuning.

const char* range_weapons() {
  const Armoury& armoury = game().armoury;
  Json::array_t views;
  for (const WeaponConfig<float>& weapon : armoury.tuning()->character.weapons)
    views.push_back(weapon_view(armoury.name(views.size()), weapon));
  return reply_with(
      {{"weapons", views}, {"isPreset", armoury.is_preset()}, {"canUndo", armoury.can_undo()}});
}

const char* range_fields(std::uint32_t slot) {
  return reply_with({{"fields", game().armoury.fields_view(weapon_slot(slot))}});
}

/// Arguments: the field's path and its new value.
const char* range_tune(std::uint32_t slot) {
  return retuned(
      game().armoury.tune(weapon_slot(slot), mailbox.arguments[0], mailbox.arguments[1]));
}

const char* range_reset_tuning() {
  game().armoury.reset();
  return retuned();
}

const char* range_undo() {
  game().armoury.undo();
  return retuned();
}

const char* range_write_tuning() {
  const io::Result<std::string> text = game().armoury.write();
  return text.ok() ? reply_with({{"text", *text}}) : refuse(text.problem());
}

/// Arguments: a file's name and its text.
const char* range_read_tuning() {
  return retuned(game().armoury.read(take_file()));
}

// Tables.

/// Arguments: a name and a text for each of `Rack::Files`.
const char* range_add_tables() {
  Rack::Files files;
  for (std::size_t i = 0; i < files.size(); ++i) files[i] = take_file(i);
  const std::optional<io::Problem> problem = game().rack.add(files);
  return problem ? refuse(*problem) : reply_with(game().rack.view());
}

void range_forget_tables() {
  game().rack = {};
}

const char* range_equip(std::uint32_t slot, std::uint32_t row) {
  const auto weapon = game().rack.weapon(row);
  if (!weapon.ok()) return refuse(weapon.problem());
  game().armoury.equip(weapon_slot(slot), *weapon);
  retuned();
  Json::array_t assumed;
  for (const io::Assumption& assumption : weapon->assumed) assumed.emplace_back(assumption.text());
  return reply_with(
      {{"cannotFire", weapon->cannot_fire}, {"assumed", assumed}, {"warnings", weapon->warnings}});
}

const char* range_export_weapon(std::uint32_t slot) {
  const Armoury& armoury = game().armoury;
  const auto table = io::weapon_as_table(armoury.name(weapon_slot(slot)),
                                         armoury.tuning()->character.weapons[weapon_slot(slot)]);
  return table.ok() ? reply_with({{"text", *table}}) : refuse(table.problem());
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace aimstep::range
