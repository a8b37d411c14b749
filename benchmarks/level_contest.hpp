// A level in which we are timed beside Jolt: one of the real ones in AIMSTEP_DATA, or else a
// generated one.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "harness.hpp"
#include "level_trial.hpp"

namespace aimstep::bench {

/// Set up on first use, so that `--only` pays for no more than it measures.
class Contest {
 public:
  using Pass = std::function<std::size_t()> LevelPasses::*;

  explicit Contest(std::string file) : name(std::move(file)) {}

  std::string name;

  LevelTrial& trial();

  Timing ours(const char* what, Pass pass, std::size_t items);
  Timing jolts(const char* what, Pass pass, std::size_t items);
  Timing jolts_update();
  Timing whole_tick();

 private:
  const LevelPasses& jolt();

  std::unique_ptr<LevelTrial> trial_;
  LevelPasses jolt_;
};

/// Empty if there is none.
std::string data_folder();

/// The last is the arena, or the generated level.
std::deque<Contest>& contests();

}  // namespace aimstep::bench
