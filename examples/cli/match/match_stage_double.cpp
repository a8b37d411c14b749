#include "cli/match/match_stage_step.hpp"

template struct aimstep::tool::MatchStage<double>;
