// A client's two clocks: that of its commands, just ahead of the server, and that of its view,
// just behind the newest snapshot. Both are counted from its own steps.
#pragma once

#include <algorithm>
#include <cstdint>

namespace aimstep::detail {

/// The worst delay of the last second or two. A spike is forgotten once it is over.
class WorstDelay {
 public:
  void note(std::int64_t delay, std::int64_t now, std::int32_t rate) {
    if (since_ < 0 || now - since_ >= rate) {
      before_ = since_ < 0 ? delay : worst_;
      worst_ = delay;
      since_ = now;
    }
    worst_ = std::max<std::int64_t>(worst_, delay);
    latest_ = delay;
  }

  std::int64_t get(std::int32_t rate) const {
    return std::min<std::int64_t>(std::max<std::int64_t>(worst_, before_), latest_ + slack(rate));
  }

  /// The ticks of a tenth of a second: a clock that is further out is set, not eased.
  static std::int64_t slack(std::int32_t rate) { return rate / 10 + 2; }

 private:
  std::int64_t latest_ = 0;
  std::int64_t worst_ = 0;
  std::int64_t before_ = 0;
  std::int64_t since_ = -1;
};

/// What one step of a client does with its ticks.
struct Pace {
  std::int64_t skipped = 0;  ///< ticks whose commands would come too late
  std::int64_t commanded = 0;
};

/// `due` ticks would bring it to where it should be: 1, if all is well.
inline Pace pace_for(std::int64_t due, std::int64_t serial, bool starting, std::int32_t rate) {
  const std::int64_t slack = WorstDelay::slack(rate);
  if (due > slack || (starting && due > 0)) return {due - 1, 1};
  if (due > 0) return {0, std::min<std::int64_t>(due, 2)};
  return {0, due < -slack || serial % 4 == 0 ? 0 : 1};
}

/// The view never goes back. It waits, or goes at twice the speed, until it is at `goal`.
inline std::int64_t next_view_tick(std::int64_t last, std::int64_t goal, std::int32_t rate) {
  if (goal - last > WorstDelay::slack(rate)) return goal;
  return std::clamp<std::int64_t>(goal, last, last + 2);
}

}  // namespace aimstep::detail
