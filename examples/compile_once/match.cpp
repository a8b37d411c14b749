#include "match.hpp"

#include "world.hpp"

void play_match(aimstep::MatchState<>& state, const aimstep::MatchConfig<>& config,
                const aimstep::MatchInput<>& input, aimstep::MatchOutput<>& out) {
  step(state, config, input, World{}, out);
}
