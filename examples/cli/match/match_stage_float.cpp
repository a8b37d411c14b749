#include "cli/match/match_stage_step.hpp"

template class aimstep::tool::MatchNetwork<float>;
template struct aimstep::tool::MatchStage<float>;
