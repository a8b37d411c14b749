// Which bodies may be near a query, so that its cost does not grow with the match.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/detail/bit_length.hpp"
#include "aimstep/match/state.hpp"
#include "aimstep/scene/detail/parts.hpp"

namespace aimstep::detail {

/// All that is within `radius` of a segment, seen from above.
struct Vicinity {
  SceneVector from;
  SceneVector travel;
  SceneReal radius;

  template <class T>
  static Vicinity around(const Vec3<T>& center, Real<T> radius) {
    return {scene_cast<double>(center), {}, maximum(real_cast<double>(radius), 0)};
  }
};

/// The ground is cut in strips along both axes, which repeat, and each strip has a bit for each
/// body on it. Bodies therefore come out in the order of their ids, and no answer depends on the
/// grid.
class BodyGrid {
 public:
  /// Of anything that lists `players` and `targets`. It holds until one of them moves or appears.
  template <class Roster>
  void sort(const Roster& roster) {
    players_ = roster.players.size();
    count_ = players_ + roster.targets.size();
    bodies_per_bit_ = count_ / (64 * most_words) + 1;
    words_ = count_ / bodies_per_bit_ / 64 + 1;
    std::fill_n(strips_.begin(), 2 * strip_count * words_, 0);
    low_ = {largest_size, largest_size, 0};
    high_ = -low_;
    top_speed_ = 0;
    for_each_body(roster, [&](EntityId id, const auto& body) {
      const SceneVector center = scene_cast<double>(body.center());
      const SceneVector lean = abs_parts(center - scene_cast<double>(body.position));
      const SceneVector speeds = abs_parts(scene_cast<double>(body.velocity));
      const SceneReal column = real_cast<double>(body.radius) + maximum(lean.x, lean.y);
      const SceneReal rounding = 1e-6 * (abs(center.x) + abs(center.y));
      add(place_of(id), center, maximum(real_cast<double>(body.reach), column) + rounding + slack);
      top_speed_ = maximum(maximum(speeds.x, speeds.y), top_speed_);
    });
  }

  /// Along either level axis.
  SceneReal top_speed() const { return top_speed_; }

  /// Calls `visit(id)` on each body that may be in the vicinity, and on some that are absent.
  template <class Visit>
  void for_each_in(const Vicinity& vicinity, const Visit& visit) const {
    Bits found;
    mark(vicinity, found);
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t left = found[word]; left != 0; left &= left - 1) {
        const std::size_t first = (64 * word + lowest_bit(left)) * bodies_per_bit_;
        for (std::size_t i = first; i < first + bodies_per_bit_ && i < count_; ++i)
          visit(i < players_ ? player_id(i) : target_id(i - players_));
      }
    }
  }

 private:
  static constexpr std::size_t strip_count = 64;
  static constexpr std::size_t most_words = 16;  // beyond 1,023 bodies, neighbours share a bit
  static constexpr int strip_width = 4;          // m
  static constexpr int piece_length = 8;         // m: a long segment is looked up in pieces
  static constexpr double slack = 0.1;           // m: more than any exact test adds

  using Bits = std::array<std::uint64_t, most_words>;

  static std::size_t lowest_bit(std::uint64_t word) { return bit_length(word & (0 - word)) - 1; }

  std::size_t place_of(EntityId id) const {
    const std::size_t number = body_number(id);
    return number < max_match_bodies ? number : players_ + number - max_match_bodies;
  }

  /// Calls `use(index)` with the first word of each strip of that axis from `low` to `high`.
  template <class Use>
  void for_each_strip(std::size_t axis, SceneReal low, SceneReal high, const Use& use) const {
    const auto strip_of = [](SceneReal at) {
      return word_of(to_integer(clamp(at * (1 / SceneReal(strip_width)) + 0x1p31, 0, 0x1p32)));
    };
    const std::uint64_t first = strip_of(low);
    const std::uint64_t last = std::min<std::uint64_t>(strip_of(high), first + strip_count - 1);
    for (std::uint64_t strip = first; strip <= last; ++strip)
      use((axis * strip_count + static_cast<std::size_t>(strip % strip_count)) * words_);
  }

  void add(std::size_t place, const SceneVector& center, SceneReal reach) {
    const std::size_t bit = place / bodies_per_bit_;
    const auto set = [&](std::size_t row) {
      strips_[row + bit / 64] |= std::uint64_t{1} << bit % 64;
    };
    for_each_strip(0, center.x - reach, center.x + reach, set);
    for_each_strip(1, center.y - reach, center.y + reach, set);
    low_ = {minimum(center.x - reach, low_.x), minimum(center.y - reach, low_.y), 0};
    high_ = {maximum(center.x + reach, high_.x), maximum(center.y + reach, high_.y), 0};
  }

  void mark(const Vicinity& vicinity, Bits& found) const {
    std::fill_n(found.begin(), words_, 0);
    SceneReal enters = 0;
    SceneReal leaves = 1;
    const auto clip = [&](SceneReal from, SceneReal travel, SceneReal low, SceneReal high) {
      if (abs(travel) < 1e-3) return;
      const SceneReal at_low = (low - vicinity.radius - from) / travel;
      const SceneReal at_high = (high + vicinity.radius - from) / travel;
      enters = maximum(minimum(at_low, at_high), enters);
      leaves = minimum(maximum(at_low, at_high), leaves);
    };
    clip(vicinity.from.x, vicinity.travel.x, low_.x, high_.x);
    clip(vicinity.from.y, vicinity.travel.y, low_.y, high_.y);
    if (enters > leaves) return;

    const SceneVector way = flat(vicinity.travel) * (leaves - enters);
    const SceneReal shorter = minimum(abs(way.x), abs(way.y));
    const std::int64_t pieces = to_integer(minimum(shorter / piece_length, strip_count)) + 1;
    const SceneVector stride = way / pieces;
    const SceneVector half = abs_parts(stride) / 2 + SceneVector{1, 1, 0} * vicinity.radius;
    SceneVector middle = vicinity.from + vicinity.travel * enters + stride / 2;
    for (std::int64_t piece = 0; piece < pieces; ++piece, middle += stride) {
      Bits across;
      std::fill_n(across.begin(), words_, 0);
      for_each_strip(0, middle.x - half.x, middle.x + half.x, [&](std::size_t row) {
        for (std::size_t word = 0; word < words_; ++word) across[word] |= strips_[row + word];
      });
      for_each_strip(1, middle.y - half.y, middle.y + half.y, [&](std::size_t row) {
        for (std::size_t word = 0; word < words_; ++word)
          found[word] |= across[word] & strips_[row + word];
      });
    }
  }

  std::size_t players_ = 0;
  std::size_t count_ = 0;
  std::size_t bodies_per_bit_ = 1;
  std::size_t words_ = 0;
  SceneVector low_;
  SceneVector high_;
  SceneReal top_speed_ = 0;
  std::array<std::uint64_t, 2 * strip_count * most_words> strips_;  ///< `words_` for each strip
};

}  // namespace aimstep::detail
