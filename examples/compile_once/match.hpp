#pragma once

#include <aimstep/match/match.hpp>

extern template struct aimstep::CompiledStep<aimstep::MatchState<>>;

void play_match(aimstep::MatchState<>& state, const aimstep::MatchConfig<>& config,
                const aimstep::MatchInput<>& input, aimstep::MatchOutput<>& out);
