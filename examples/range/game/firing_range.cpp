// The built-in level: a range to the north, a course round the firing line, and the bots' yard to
// the south. The page draws exactly these blocks.
#include <utility>

#include "aimstep/core/curves.hpp"
#include "range/game/site.hpp"

namespace aimstep::range {
namespace {

Block turning_deck(Number angle) {
  return {no_entity, Look::platform, {19.5, -7 + sin(2 * angle), 0.1}, {1.8, 1.8, 0.1}, angle};
}

/// It waits just above the ground, and level with the deck.
Block lift(Number angle) {
  const Number raised = smoothstep(clamp(0.5 - 0.8 * cos(angle), 0, 1));
  return {no_entity, Look::platform, {16.72, 1, 1.4 * raised - 0.7}, {1.2, 1.2, 0.8}};
}

LevelMesh unit_wedge() {
  return {{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {1, 1, 1}, {-1, 1, 1}},
          {0, 1, 4, 0, 4, 5, 1, 2, 4, 0, 5, 3, 2, 3, 5, 2, 5, 4, 0, 2, 1, 0, 3, 2}};
}

class RangeBuilder {
 public:
  Site build() && {
    block(Look::ground, {0, 0, -2}, {600, 600, 2});
    add_enclosure();
    add_firing_line();
    add_course();
    add_tight_places();
    add_targets();
    add_yard();
    site_.stations = {{"Firing line", {0, 0, 0}, 0},      {"Yard", {0, -19, 0}, 180},
                      {"Door", {0, -14, 0}, 180},         {"Dummy", {5.6, 6, 0}, 0},
                      {"Barrels", {10.5, 10, 0}, 0},      {"Pattern wall", {-9.5, 6, 0}, 0},
                      {"Cover", {4.5, 2, 0}, 0},          {"Terminal", {-5.2, 1.2, 0}, 0},
                      {"Supplies", {-7.7, 1.2, 0}, 0},    {"Ramp", {13, -9, 0}, 0},
                      {"Steps", {6, 1, 0}, 90},           {"Ledge and slope", {2, -12, 0}, 90},
                      {"Tunnel", {-13, -7, 0}, 0},        {"Low crawl", {-8, -11, 0}, 0},
                      {"Doorway", {-19.5, 1, 0}, 0},      {"Pole", {-21, 12, 0}, 0},
                      {"Turning deck", {19.5, -7, 0.21}}, {"Lift", {19.5, 1, 0}, -90}};
    site_.return_points = {{"", {0, -11, 0}, 180}};

    LevelSource source;
    const std::uint32_t wedge = source.keep(unit_wedge());
    for (const Block& one : site_.blocks) {
      if (one.moves()) continue;
      const Quat<float> turn = yaw_rotation(one.yaw);
      source.add(one.wedge ? LevelShape<>::mesh(wedge, one.center, turn, one.half_size)
                           : LevelShape<>::box(one.center, one.half_size, turn),
                 one.label());
    }
    [[maybe_unused]] const Validation error = build_level(site_.level, std::move(source));
    AIMSTEP_ASSERT(!error);
    return std::move(site_);
  }

 private:
  Block& add(Block one) {
    one.id = static_cast<EntityId>(site_.blocks.size() + 1);
    return site_.blocks.emplace_back(one);
  }

  /// `base` is the middle of its underside.
  Block& block(Look look, const Point& base, const Point& size, Number yaw_deg = 0) {
    return add({no_entity, look, base + Point{0, 0, size.z / 2}, size / 2, radians(yaw_deg)});
  }

  void add_enclosure() {
    block(Look::concrete, {0, 90, 0}, {49, 2, 12});
    block(Look::concrete, {0, -52, 0}, {49, 1, 3.6});
    for (const Number side : {-1, 1}) {
      block(Look::concrete, {24 * side, 18.75, 0}, {1, 140.5, 3.6});
      block(Look::concrete, {12.35 * side, -16, 0}, {22.3, 1, 3.6});
    }
    block(Look::wall, {0, -16, 2.6}, {2.4, 1, 1});
    block(Look::door, {0, -16, 0}, {2.4, 0.3, 2.6});
    for (const Point& base : {Point{19, 21, 0}, Point{16.2, 24, 0}, Point{18.2, 22, 2.6},
                              Point{-19, 36, 0}, Point{-16, 55, 0}, Point{-18.8, 53, 0},
                              Point{-17.6, 54, 2.6}, Point{17, 64, 0}, Point{-20, -10, 0}}) {
      block(Look::container, base, {2.4, 6, 2.6});
    }
  }

  void add_firing_line() {
    block(Look::pattern_wall, {-9, 16.2, 0}, {7, 0.4, 4.5});
    block(Look::terminal, {-5, 2.6, 0}, {0.8, 0.4, 1.7});
    block(Look::supplies, {-7.5, 2.6, 0}, {1, 0.5, 1.7});
    block(Look::cover, {4.5, 3.4, 0}, {2.6, 0.5, 1.05});
    block(Look::cover, {7.6, 8, 0}, {1.6, 0.5, 2.3});
    block(Look::cover, {-2.9, 7, 0}, {1.8, 0.5, 1.05});
  }

  void add_course() {
    // A deck with a ramp up one side, steps up another and a lift at a third.
    block(Look::deck, {13, 1, 0}, {5, 4, 1.5});
    block(Look::deck, {13, -4, 0}, {3, 6, 1.5}).wedge = true;
    for (int i = 1; i <= 5; ++i) {
      block(Look::deck, {7.75 + Number(0.5) * i, 1, 0}, {0.5, 2.4, Number(0.25) * i});
    }
    site_.platforms = {{add(turning_deck(0)).id, 16, turning_deck}, {add(lift(0)).id, 8, lift}};

    // Two ledges to climb, and then 50 degrees down: too steep to stand on.
    block(Look::deck, {5, -12, 0}, {2, 3, 1.7});
    block(Look::deck, {7, -12, 0}, {2, 3, 3.4});
    block(Look::deck, {9.425, -12, 0}, {3, 2.85, 3.4}, -90).wedge = true;

    add_tunnel({-13, -2, 0}, 5, 1);  // too low for a crouch
    add_tunnel({-8, -7, 0}, 3, 0.65);
  }

  void add_tunnel(const Point& middle, Number length, Number headroom) {
    for (const Number side : {-1, 1}) {
      block(Look::concrete, middle + Point{1.3 * side, 0, 0}, {0.4, length, headroom});
    }
    block(Look::cover, middle + Point{0, 0, headroom}, {3.2, length + 0.2, 0.3});
  }

  /// A doorway 1 m wide, with a sill of 5 cm and 2 m of headroom above that; and a pole of 6 cm.
  void add_tight_places() {
    block(Look::wall, {-21, 5, 0}, {2, 0.2, 2.8});
    block(Look::wall, {-18, 5, 0}, {2, 0.2, 2.8});
    block(Look::wall, {-19.5, 5, 2.05}, {1, 0.2, 0.75});
    block(Look::hazard, {-19.5, 5, 0}, {1, 0.2, 0.05});
    block(Look::hazard, {-19, 11, 0}, {0.06, 0.06, 3});
  }

  void add_targets() {
    for (const Point& center :
         {Point{0.5, 10, 1.6}, Point{3.2, 13, 1.6}, Point{-2.4, 20, 1.6}, Point{7.5, 20, 1.6},
          Point{4.2, 30, 1.6}, Point{11, 40, 1.6}, Point{-4, 50, 1.6}, Point{6.5, 80, 1.6}}) {
      block(Look::post, flat(center), {0.12, 0.12, center.z - 0.4});
      site_.props.push_back({PropKind::bullseye, center});
    }
    site_.props.insert(site_.props.end(), {{PropKind::drone, {6, 22, 3.4}, {5, 0, 0}, 9},
                                           {PropKind::drone, {-2, 42, 5.5}, {11, 0, 0.8}, 14},
                                           {PropKind::drone, {4, 60, 11}, {-14, 5, 0}, 18},
                                           {PropKind::dummy, {5.6, 11.5, 0}},
                                           {PropKind::barrel, {10.5, 14, 0}},
                                           {PropKind::barrel, {11.4, 14.8, 0}}});
  }

  /// The low cover hides one who crouches, and can be shot over and vaulted.
  void add_yard() {
    for (const Point& base :
         {Point{-3.5, -23, 0}, Point{4, -24, 0}, Point{-9, -30, 0}, Point{0.5, -31, 0},
          Point{10, -32, 0}, Point{-4.5, -37, 0}, Point{5, -39, 0}, Point{-13, -42, 0},
          Point{14, -42, 0}, Point{-1, -44, 0}}) {
      block(Look::cover, base, {3, 0.5, 1.28});
    }
    block(Look::container, {-15, -26, 0}, {2.4, 6, 2.6});
    block(Look::container, {16, -25, 0}, {2.4, 6, 2.6}, 20);
    block(Look::container, {-8, -46, 0}, {2.4, 6, 2.6}, 80);
    for (const Point& base : {Point{-18, -35, 0}, Point{18.5, -35, 0}, Point{8, -46, 0}}) {
      block(Look::wall, base, {3.5, 0.5, 2.6});
    }
    block(Look::supplies, {-4, -17, 0}, {1, 0.5, 1.7}, 180);
    for (const Point& base : {Point{-6.6, -31, 0}, Point{7.3, -38, 0}, Point{12.3, -31, 0}}) {
      site_.props.push_back({PropKind::barrel, base});
    }
    site_.bot_posts = {{{"", {-14, -48, 0}}, {"", {3, -49, 0}}, {"", {18, -47, 0}}}};
    site_.turret_post = {"", {19.5, -40, 0}, -45};
    site_.arena_end = -16.5;
  }

  Site site_;
};

}  // namespace

Site firing_range() {
  return RangeBuilder().build();
}

}  // namespace aimstep::range
