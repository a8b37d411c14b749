// The input that frames have given and no tick has yet taken.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "aimstep/character/detail/game.hpp"

namespace aimstep::detail {

/// The bools among a struct's fields. Each change of one is delivered, one change a tick.
template <class S>
class HeldFlags {
 public:
  void gather(const S& value) {
    for_each_flag([&](Flag& flag, bool S::*member) { flag.see(value.*member != S{}.*member); });
  }

  void deliver(S& value) {
    for_each_flag(
        [&](Flag& flag, bool S::*member) { value.*member = flag.deliver() != S{}.*member; });
  }

 private:
  static constexpr int most_owed_changes = 4;  // two taps; more would play out late

  /// It is down while it differs from its default.
  struct Flag {
    bool delivered = false;
    int owed_changes = 0;

    void see(bool down) {
      const bool last_seen = delivered != (owed_changes % 2 == 1);
      if (down != last_seen) owed_changes += owed_changes < most_owed_changes ? 1 : -1;
    }

    bool deliver() {
      if (owed_changes > 0) *this = {!delivered, owed_changes - 1};
      return delivered;
    }
  };

  template <class Use>
  void for_each_flag(Use&& use) {
    std::size_t index = 0;
    for_each_field<S>(
        [&](const char* /*name*/, [[maybe_unused]] auto member, const FieldInfo& = {}) {
          if constexpr (std::is_convertible_v<decltype(member), bool S::*>)
            use(flags_[index++], member);
        });
  }

  std::array<Flag, field_count<S>()> flags_{};
};

/// Drops, pick-ups, fittings and refills. Their order matters, so a tick takes those of one frame.
template <class T>
class HeldExchanges {
 public:
  void gather(const CharacterInput<T>& input, Faults& faults) {
    if (input.drop.empty() && input.pick_up.empty() && input.fit.empty() && input.refill == 0)
      return;
    push_or_report(frames_, {input.drop, input.pick_up, input.fit, input.refill}, faults);
  }

  void deliver(CharacterInput<T>& input) {
    if (frames_.empty()) {
      input.drop.clear();
      input.pick_up.clear();
      input.fit.clear();
      input.refill = 0;
    } else {
      input.drop = frames_[0].drop;
      input.pick_up = frames_[0].pick_up;
      input.fit = frames_[0].fit;
      input.refill = frames_[0].refill;
      frames_.erase(0);
    }
  }

 private:
  struct Frame {
    decltype(CharacterInput<T>::drop) drop;
    decltype(CharacterInput<T>::pick_up) pick_up;
    decltype(CharacterInput<T>::fit) fit;
    std::uint16_t refill;
  };

  BoundedArray<Frame, 16> frames_;
};

template <class Game, bool = PartsOf<Game>::extended>
struct HeldOwnFlags {
  template <class Input>
  void gather(const Input& /*input*/) {}
  template <class Input>
  void deliver(Input& /*input*/) {}
};

template <class Game>
struct HeldOwnFlags<Game, true> {
  HeldFlags<typename Game::OwnInput> flags;

  void gather(const ExtendedInput<Game>& input) { flags.gather(input.own); }
  void deliver(ExtendedInput<Game>& input) { flags.deliver(input.own); }
};

template <class Game>
class HeldInput {
  using T = typename PartsOf<Game>::Scalar;
  using Input = typename PartsOf<Game>::Input;

 public:
  void gather(const Input& input, Faults& faults) {
    look_ = look_ + input.look;
    impulse_ += input.impulse;
    buttons_.gather(command_of(input));
    modifiers_.gather(input.modifiers);
    own_.gather(input);
    exchanges_.gather(input, faults);
    if (input.stance != StanceRequest::none) stance_ = input.stance;
    if (input.teleport) teleport_to_ = input.teleport_to;
    teleport_ |= input.teleport;
  }

  /// `input` is the last frame's.
  Input take(Input input, std::int64_t ticks_left) {
    CharacterCommand<T> command = command_of(input);
    command.look = look_ / ticks_left;
    look_ = look_ - command.look;
    buttons_.deliver(command);
    if (stance_ != StanceRequest::none)
      command.stance = std::exchange(stance_, StanceRequest::none);
    copy_namesakes(command, input);

    modifiers_.deliver(input.modifiers);
    own_.deliver(input);
    exchanges_.deliver(input);
    input.impulse = std::exchange(impulse_, {});
    input.teleport = std::exchange(teleport_, false);
    input.teleport_to = std::exchange(teleport_to_, {});
    return input;
  }

 private:
  Vec2<T> look_;
  Vec3<T> impulse_;
  HeldFlags<CharacterCommand<T>> buttons_;
  HeldFlags<Modifiers<T>> modifiers_;
  HeldOwnFlags<Game> own_;
  HeldExchanges<T> exchanges_;
  StanceRequest stance_ = StanceRequest::none;
  bool teleport_ = false;
  Vec3<T> teleport_to_;
};

}  // namespace aimstep::detail
