#include "cli/match/match_stage_step.hpp"

template class aimstep::tool::MatchNetwork<double>;
template struct aimstep::tool::MatchStage<double>;
