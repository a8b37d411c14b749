// Tells from two poses' whole numbers that a body is far from a query, which spares their blend.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "aimstep/match/detail/body_grid.hpp"
#include "aimstep/net/detail/pose.hpp"

namespace aimstep::detail {

class PoseSieve {
 public:
  /// Each body may have gone on at its speed for `ahead` seconds.
  PoseSieve(const Vicinity& vicinity, SceneReal ahead)
      : steps_ahead_(ahead > 0 ? steps(ahead / velocity_steps) + 1 : 0) {
    const auto span = [&](SceneReal from, SceneReal travel) {
      const SceneReal radius = vicinity.radius + slack + 1e-6 * (abs(from) + abs(travel));
      return Span{steps(from + minimum(travel, 0) - radius),
                  steps(from + maximum(travel, 0) + radius)};
    };
    spans_ = {span(vicinity.from.x, vicinity.travel.x), span(vicinity.from.y, vicinity.travel.y)};
  }

  /// False only if no blend of the two has its ball in the vicinity.
  bool operator()(const BodyPose& from, const BodyPose& to) const {
    std::int64_t reach =
        std::max<std::int64_t>(from.build.reach, to.build.reach) * (position_steps / reach_steps);
    for (std::size_t axis = 0; axis < 3 && steps_ahead_ > 0; ++axis) {
      reach +=
          steps_ahead_ * std::max<int>(std::abs(from.velocity[axis]), std::abs(to.velocity[axis]));
    }
    const auto meets = [&](std::size_t axis) {
      const auto [low, high] = std::minmax(from.position[axis], to.position[axis]);
      return low - reach <= spans_[axis].high && high + reach >= spans_[axis].low;
    };
    return (meets(0) && meets(1)) || from.ride.moves() || to.ride.moves();
  }

 private:
  struct Span {
    std::int64_t low;
    std::int64_t high;
  };

  static constexpr double slack = 0.1;  // m

  static std::int64_t steps(SceneReal metres) { return to_integer(metres * position_steps); }

  std::int64_t steps_ahead_;  ///< of position, for each step of velocity
  std::array<Span, 2> spans_{};
};

}  // namespace aimstep::detail
