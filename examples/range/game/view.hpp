// What the page is told, as members of a JSON object.
#pragma once

#include <cstddef>

#include "range/game/json.hpp"
#include "range/game/session.hpp"

namespace aimstep::range {

/// What never changes: the shapes, the stations and the joints' names.
void write_level(Json& json, const Level& level);

/// Everything to draw now, blended between the last two ticks.
void write_frame(Json& json, const Session& session);

/// The marks that show now, leaving out the first `known`.
void write_marks(Json& json, const Session& session, std::size_t known);

/// Lag and springs over the last four seconds, in degrees.
void write_plots(Json& json, const Session& session);

}  // namespace aimstep::range
