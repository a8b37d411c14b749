// What a run has come to so far, in constant memory.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "aimstep/character/events.hpp"

namespace aimstep::tool {

/// An angle, a speed or a weight below this is left out of summaries and plots, as mere rounding.
inline constexpr double least_shown = 1e-3;

/// The value that was largest in size, and the first tick that had it.
struct Peak {
  double value = 0;
  std::int64_t tick = 0;
};

/// The first tick of each fault, by its name.
using FirstFaults = std::map<std::string_view, std::int64_t>;

inline void note_faults(FirstFaults& first, const Faults& faults, std::int64_t tick) {
  Faults::fields([&](const char* name, bool Faults::*member) {
    if (faults.*member) first.emplace(name, tick);
  });
}

struct Tally {
  std::int64_t ticks = 0;
  std::int64_t shots = 0;
  std::int64_t hits = 0;                                                  ///< on targets
  std::map<std::pair<EventKind, std::string_view>, std::int64_t> events;  ///< by kind and detail
  Peak lag_deg;
  Peak climb_deg;
  Peak drift_deg;
  std::int64_t gripped_ticks = 0;  ///< at full grip weight, to which the next two are limited
  Peak grip_error_m;
  Peak muzzle_miss_m;
  double travelled_m = 0;
  FirstFaults first_faults;
  std::map<EntityId, std::int64_t> hits_on;  ///< each target

  std::int64_t hits_taken_by(EntityId target) const {
    const auto found = hits_on.find(target);
    return found != hits_on.end() ? found->second : 0;
  }
};

}  // namespace aimstep::tool
