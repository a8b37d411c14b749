// The game's scene.
#pragma once

#include <aimstep/scene/query.hpp>

/// Its sweep is in main.cpp. It has nothing to overlap or to locate.
struct World : aimstep::EmptyScene<> {
  static aimstep::SceneHit<> sweep(const aimstep::Sweep<>& query);
};
