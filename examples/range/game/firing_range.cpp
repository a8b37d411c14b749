#include "range/game/level.hpp"

#include "aimstep/core/curves.hpp"

namespace aimstep::range {
namespace {

using Point = Vec3<float>;

/// It swings from side to side about its middle.
struct Drone {
  Point middle;
  Point swing;
  Real<float> period;
};

const std::array<Drone, 3> drones{{{{6, 22, 3.4}, {5, 0, 0}, 9},
                                   {{-2, 42, 5.5}, {11, 0, 0.8}, 14},
                                   {{4, 60, 11}, {-14, 5, 0}, 18}}};

/// Its centre, and its yaw.
struct Placement {
  Point center;
  Real<float> yaw;
};

struct PlatformPath {
  Point size;
  std::int64_t period;                 ///< in seconds
  Placement (*at)(Real<float> angle);  ///< of a cycle, from 0 to 2 pi

  /// `ticks_ago` keeps to the same cycle, so that the yaw does not wrap between the two.
  Placement placed(Tick tick, int ticks_ago) const {
    const std::int64_t cycle = period * tick.rate;
    return at(Real<float>(tick.index % cycle - ticks_ago) / Real<float>(cycle) * two_pi);
  }
};

Placement turning_deck(Real<float> angle) {
  return {{19.5, -7 + sin(2 * angle), 0.1}, angle};
}

/// It waits just above the ground, and level with the deck.
Placement lift(Real<float> angle) {
  const Real<float> raised = smoothstep(clamp(0.5 - 0.8 * cos(angle), 0, 1));
  return {{16.72, 1, 1.4 * raised - 0.7}, 0};
}

const std::array<PlatformPath, Scene::platform_count> platform_paths{
    {{{3.6, 3.6, 0.2}, 16, turning_deck}, {{2.4, 2.4, 1.6}, 8, lift}}};

}  // namespace

SceneHit<float> Scene::sweep(const Sweep<float>& query) const {
  SceneHit<float> hit = ReferenceScene::sweep(query);
  for (const Platform& platform : platforms) {
    if (!hit.hit || hit.id != platform.id) continue;
    hit.velocity = platform.velocity + cross(platform.spin, hit.point - platform.center);
    hit.spin = platform.spin;
  }
  return hit;
}

Level::Level() {
  still_.add_plane({}, Point::up());
  looks_.push_back(Look::ground);
  add_enclosure();
  add_course();
  add_targets();
  add_tight_places();
  looks_.insert(looks_.end(), platform_paths.size(), Look::platform);
}

Scene Level::at(Tick tick) const {
  Scene scene = still_;
  for (std::size_t i = 0; i < platform_paths.size(); ++i) {
    const PlatformPath& path = platform_paths[i];
    const Placement now = path.placed(tick, 0);
    const Placement was = path.placed(tick, 1);
    Scene::Platform& platform = scene.platforms[i];
    platform.id = scene.add_box(now.center, path.size / 2, now.yaw);
    platform.center = now.center;
    platform.velocity = (now.center - was.center) * tick.rate;
    platform.spin.z = (was.yaw - now.yaw) * tick.rate;
  }
  for (const Drone& drone : drones) {
    const Real<float> angle = seconds_of<float>(tick.index, tick.rate) / drone.period * two_pi;
    scene.add_sphere(drone.middle + drone.swing * sin(angle), 0.55);
  }
  return scene;
}

Interactable<float> Level::terminal() const {
  Interactable<float> terminal;
  terminal.id = terminal_;
  terminal.steps = {{0, 0, 0.3}, {1, 0, 1.2, 0, true}, {2, 0, 0.8, 0, false, true}};
  terminal.result_duration = 1.2;
  return terminal;
}

/// `base` is the middle of its underside.
EntityId Level::add_block(Look look, const Point& base, const Point& size, std::uint32_t layers) {
  looks_.push_back(look);
  return still_.add_box(base + Point{0, 0, size.z / 2}, size / 2, 0, layers);
}

void Level::add_enclosure() {
  add_block(Look::concrete, {0, 90, 0}, {49, 2, 12});
  add_block(Look::concrete, {0, -16, 0}, {49, 1, 3.6});
  add_block(Look::concrete, {-24, 36.75, 0}, {1, 104.5, 3.6});
  add_block(Look::concrete, {24, 36.75, 0}, {1, 104.5, 3.6});
  for (const Point& base : {Point{19, 21, 0}, Point{16.2, 24, 0}, Point{18.2, 22, 2.6},
                            Point{-19, 36, 0}, Point{-16, 55, 0}, Point{-18.8, 53, 0},
                            Point{-17.6, 54, 2.6}, Point{17, 64, 0}, Point{-20, -10, 0}}) {
    add_block(Look::container, base, {2.4, 6, 2.6});
  }
}

void Level::add_course() {
  add_block(Look::pattern_wall, {-9, 16.2, 0}, {7, 0.4, 4.5});
  terminal_ = add_block(Look::terminal, {-5, 2.6, 0}, {0.8, 0.4, 1.7},
                        layer::environment | layer::interactable);

  add_block(Look::cover, {4.5, 3.4, 0}, {2.6, 0.5, 1.05});
  add_block(Look::cover, {7.6, 8, 0}, {1.6, 0.5, 2.3});
  add_block(Look::cover, {-2.9, 7, 0}, {1.8, 0.5, 1.05});

  // A deck with a ramp up one side and steps up another.
  add_block(Look::deck, {13, 1, 0}, {5, 4, 1.5});
  still_.add_ramp({13, -4, 0.75}, {1.5, 3, 0.75});
  looks_.push_back(Look::deck);
  for (int i = 1; i <= 5; ++i) {
    add_block(Look::deck, {7.75 + Real<float>(0.5) * i, 1, 0}, {0.5, 2.4, Real<float>(0.25) * i});
  }

  // A metre of headroom: enough to crawl, and too little to crouch.
  add_block(Look::concrete, {-14.3, -2, 0}, {0.4, 5, 1});
  add_block(Look::concrete, {-11.7, -2, 0}, {0.4, 5, 1});
  add_block(Look::cover, {-13, -2, 1}, {3.2, 5.2, 0.3});
}

/// A doorway 1 m wide, with a sill of 5 cm and 2 m of headroom above that; and a pole of 6 cm.
void Level::add_tight_places() {
  add_block(Look::wall, {-21, 5, 0}, {2, 0.2, 2.8});
  add_block(Look::wall, {-18, 5, 0}, {2, 0.2, 2.8});
  add_block(Look::wall, {-19.5, 5, 2.05}, {1, 0.2, 0.75});
  add_block(Look::hazard, {-19.5, 5, 0}, {1, 0.2, 0.05});
  add_block(Look::hazard, {-19, 11, 0}, {0.06, 0.06, 3});
}

void Level::add_targets() {
  for (const Point& center :
       {Point{0.5, 10, 1.6}, Point{3.2, 13, 1.6}, Point{-2.4, 20, 1.6}, Point{7.5, 20, 1.6},
        Point{4.2, 30, 1.6}, Point{11, 40, 1.6}, Point{-4, 50, 1.6}, Point{6.5, 80, 1.6}}) {
    add_block(Look::post, flat(center), {0.12, 0.12, center.z - 0.4});
    still_.add_sphere(center, 0.45);
    looks_.push_back(Look::target);
  }
}

}  // namespace aimstep::range
