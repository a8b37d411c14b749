// What the conformance suites take, and what they give back.
#pragma once

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/real.hpp"
#include "aimstep/core/text.hpp"

namespace aimstep {

template <class T = float>
struct ConformanceTolerance {
  Real<T> distance = 0.002;  ///< m
  Real<T> normal = 0.01;     ///< the length of the difference
  Real<T> speed = 0.05;      ///< m/s, or rad/s for a spin
};

/// Clear what an adapter does not offer. That answer is then not looked at, and cases that are
/// about it are skipped. A kind of shape that is not claimed may be left out of the world.
struct ConformanceClaims {
  bool meshes = true;
  bool height_fields = true;
  bool capsules = true;  ///< as colliders
  bool surfaces = true;
  bool velocity = true;
  bool spin = true;
  bool timed_sweeps = true;
};

struct ConformanceFailure {
  const char* name = "";  ///< of the case, as "topic: what should happen"
  Text reason;
};

struct ConformanceReport {
  int cases = 0;                                  ///< that were run
  BoundedArray<ConformanceFailure, 64> failures;  ///< at most one for each case
  int skipped = 0;                                ///< for want of a claim

  bool passed() const { return failures.empty(); }
};

}  // namespace aimstep
