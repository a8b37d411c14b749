// A player's command as it is sent, and as both sides step it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/net/config.hpp"
#include "aimstep/net/detail/delta.hpp"
#include "aimstep/net/detail/quantum.hpp"

namespace aimstep::detail {

inline constexpr unsigned look_bits = 18;  // in a whole turn: 0.024 mrad
inline constexpr int stick_steps = 127;
inline constexpr int most_ticks_behind = 1023;
inline constexpr int most_frames_skipped = 7;

/// All the looks so far, right and up, less whole turns. A lost one is made good by the next.
using LookTotal = std::array<std::uint32_t, 2>;

/// Each has its namesake in a CharacterInput.
struct WireButtons {
  bool aim = false;
  bool fire = false;
  bool sprint = false;
  bool jump = false;
  bool dive = false;
  bool reload = false;
  bool interact = false;
  bool swap_shoulder = false;
  bool next_fire_mode = false;
  bool holster = false;
  bool assisted = false;
  bool next_fire_rate = false;
  bool scope = false;
  StanceRequest stance = StanceRequest::none;
  std::uint8_t weapon = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WireButtons;
    f("aim", &S::aim);
    f("fire", &S::fire);
    f("sprint", &S::sprint);
    f("jump", &S::jump);
    f("dive", &S::dive);
    f("reload", &S::reload);
    f("interact", &S::interact);
    f("swap_shoulder", &S::swap_shoulder);
    f("next_fire_mode", &S::next_fire_mode);
    f("holster", &S::holster);
    f("assisted", &S::assisted);
    f("next_fire_rate", &S::next_fire_rate);
    f("scope", &S::scope);
    f("stance", &S::stance);
    f("weapon", &S::weapon, {"", Evidence::ours, between(0, max_weapons - 1)});
  }
};

static_assert(field_count<WireButtons>() + 2 == field_count<CharacterCommand<float>>(),
              "all of a command but its look and its move must be a button on the wire");

/// When the client saw the other bodies, and between which frames.
struct WireView {
  std::uint16_t behind = 0;         ///< the command's own tick
  std::uint8_t skipped_before = 0;  ///< frames that it lacked, next to that tick
  std::uint8_t skipped_after = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    const FieldInfo skipped{"", Evidence::ours, between(0, most_frames_skipped)};
    f("behind", &WireView::behind, {"ticks", Evidence::ours, between(0, most_ticks_behind)});
    f("skipped_before", &WireView::skipped_before, skipped);
    f("skipped_after", &WireView::skipped_after, skipped);
  }
};

struct WireCommand {
  LookTotal look{};
  std::array<std::uint8_t, 2> move{stick_steps, stick_steps};  ///< from full left, and full back
  WireButtons buttons{};
  WireView view{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("look", &WireCommand::look, {"", Evidence::ours, between(0, (1U << look_bits) - 1)});
    f("move", &WireCommand::move, {"", Evidence::ours, between(0, 2 * stick_steps)});
    f("buttons", &WireCommand::buttons);
    f("view", &WireCommand::view);
  }
};

/// Calls `use(leaf, most)` on each number of a command, all of which count from 0.
template <class V, class Use>
void for_each_bounded(V& value, const Use& use, const Range& range = {}) {
  using Plain = std::remove_const_t<V>;
  if constexpr (std::is_same_v<Plain, bool>) {
    use(value, 1);
  } else if constexpr (std::is_enum_v<Plain>) {
    use(value, enum_names(Plain{}).size() - 1);
  } else if constexpr (is_leaf<Plain>) {
    use(value, static_cast<std::uint64_t>(range.high));
  } else if constexpr (is_fixed_array<Plain>) {
    for (auto& item : value) for_each_bounded(item, use, range);
  } else {
    for_each_field<Plain>([&](const char* /*name*/, auto member, const FieldInfo& info = {}) {
      for_each_bounded(value.*member, use, info.range);
    });
  }
}

/// Each number in as many bits as its range needs.
inline void put_whole(BitWriter& bits, const WireCommand& command) {
  for_each_bounded(
      command, [&](auto leaf, std::uint64_t most) { bits.put(word_of(leaf), bit_length(most)); });
}

inline void get_whole(BitReader& bits, WireCommand& command) {
  for_each_bounded(command, [&](auto& leaf, std::uint64_t most) {
    const std::uint64_t word = bits.get(bit_length(most));
    if (bits.require(word <= most)) leaf = static_cast<std::decay_t<decltype(leaf)>>(word);
  });
}

template <class Game>
struct NetCommand {
  WireCommand wire{};
  typename MatchParts<Game, MatchSize<>>::OwnInput own{};
};

/// `total` is the last command's. What is too fine for a step of the look stays in `owed`.
template <class T>
WireCommand quantised(const CharacterInput<T>& input, const LookTotal& total, Vec2<T>& owed) {
  WireCommand command;
  const auto turn = [&](std::size_t axis, Real<T> angle, Real<T>& left) {
    const Real<T> wanted = wrap(angle) + left;
    const std::int64_t steps = turn_steps(wanted, look_bits);
    left = wanted - angle_of_steps<T>(steps, look_bits);
    command.look[axis] =
        static_cast<std::uint32_t>(low_bits(total[axis] + word_of(steps), look_bits));
  };
  turn(0, input.look.x, owed.x);
  turn(1, input.look.y, owed.y);
  admit(owed);
  const Vec2<T> stick =
      input.move / maximum(maximum(abs(input.move.x), abs(input.move.y)), Real<T>(1));
  command.move = {steps_of<std::uint8_t>(stick.x + 1, stick_steps),
                  steps_of<std::uint8_t>(stick.y + 1, stick_steps)};
  copy_namesakes(input, command.buttons);
  return command;
}

/// What a player's input depends on, beside the command.
template <class T>
struct Controls {
  CharacterInput<T> effects{};  ///< the game's, as far as they last
  LookTotal look{};             ///< of the last command that was played

  template <class F>
  static constexpr void fields(F&& f) {
    f("effects", &Controls::effects);
    f("look", &Controls::look);
  }
};

/// Without a command, and without what happens only once.
template <class T>
CharacterInput<T> lasting_effects(const CharacterInput<T>& input) {
  CharacterInput<T> lasting;
  lasting.clip = input.clip;
  lasting.modifiers = input.modifiers;
  lasting.camera = input.camera;
  lasting.scripted = input.scripted;
  lasting.view = input.view;
  lasting.aim_at = input.aim_at;
  return lasting;
}

/// Puts the command into the slot's input, which holds the game's effects. With none, the player
/// stands idle, or goes on waiting for the first.
template <class Game, class Size>
void give_command(typename MatchParts<Game, Size>::State& match,
                  const NetConfig<Game, Size>& config, std::size_t slot,
                  const NetCommand<Game>* given, LookTotal& look,
                  typename MatchParts<Game, Size>::Input& input) {
  using T = ScalarOf<Game>;
  MatchPlayer<T>& player = match.players[slot];
  if (player.body.kind >= config.match.kits.size()) return;
  const CharacterConfig<T>& character = config.match.kits[player.body.kind].character;
  const bool usable = given != nullptr && given->wire.buttons.weapon < character.weapons.size();
  NetCommand<Game> idle;
  if (!usable) {
    idle.wire.look = look;
    copy_namesakes(idle_input(player.character, character), idle.wire.buttons);
  }
  const NetCommand<Game>& command = usable ? *given : idle;
  player.waiting &= given == nullptr;

  const auto turn = [&](std::size_t axis) {
    return angle_of_steps<T>(shorter_way(look[axis], command.wire.look[axis], look_bits),
                             look_bits);
  };
  const auto stick = [&](std::size_t axis) {
    return Real<T>(command.wire.move[axis] - stick_steps) / stick_steps;
  };
  input.players[slot].look = {turn(0), turn(1)};
  input.players[slot].move = {stick(0), stick(1)};
  copy_namesakes(command.wire.buttons, input.players[slot]);
  if constexpr (PartsOf<Game>::extended) input.own[slot] = command.own;
  look = command.wire.look;
}

}  // namespace aimstep::detail
