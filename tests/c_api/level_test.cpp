#include <array>
#include <set>

#include "aimstep/replay/baked_level.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "c_api/match_session.hpp"

namespace aimstep::test::c_level {

// Each vertex has a fourth number, as in an engine's buffer. The last triangle has no area.
constexpr std::array<float, 16> vertices{0, 0, 0, 9, 4, 0, 0, 9, 4, 4, 2, 9, 0, 4, 2, 9};
constexpr std::array<std::uint32_t, 9> corners{0, 1, 2, 0, 2, 3, 0, 1, 1};
constexpr std::array<std::uint32_t, 3> triangle_tags{0, 7, 0};
constexpr std::array<float, 6> heights{0, 1, 0.5, 2, 0.25, 1};
constexpr std::array<std::uint32_t, 2> cell_tags{8, 0};
constexpr std::array<std::uint8_t, 2> holes{0, 1};
constexpr aimstep_mesh ramp{sizeof ramp,         4, 9, 16, vertices.data(), corners.data(),
                            triangle_tags.data()};
constexpr aimstep_height_field hills{sizeof hills,     3,           2, heights.data(),
                                     cell_tags.data(), holes.data()};

void furnish(const CLevel& level) {
  constexpr std::uint32_t size = sizeof(aimstep_level_shape);
  constexpr aimstep_quat turn{0, 0.6F, 0, 0.8F};
  std::uint32_t mesh = 9;
  std::uint32_t field = 9;
  level.must(aimstep_level_add_mesh(level.handle, &ramp, &mesh));
  level.must(aimstep_level_add_height_field(level.handle, &hills, &field));
  level.add({size, AIMSTEP_LEVEL_BOX, 0, 0, 50, 3, {3, 3, 1}, turn, {1, 2, 0.5}, 0, 0, 0, {}});
  level.add({size,
             AIMSTEP_LEVEL_SPHERE,
             40,
             AIMSTEP_LAYER_TARGET,
             0,
             0,
             {-3, 2, 2},
             {},
             {},
             1.5,
             0,
             0,
             {}});
  level.add({size, AIMSTEP_LEVEL_CAPSULE, 0, 0, 0, 0, {0, -3, 3}, turn, {}, 0.5, 2, 0, {}});
  level.add({size, AIMSTEP_LEVEL_MESH, 0, 0, 0, 4, {-5, -5, 1}, {}, {}, 0, 0, mesh, {}});
  level.add(
      {size, AIMSTEP_LEVEL_HEIGHT_FIELD, 0, 0, 0, 0, {0, -5, 1}, {}, {}, 0, 0, field, {3, 4, 1}});
  level.build();
}

LevelSource the_same_in_cpp() {
  using Shape = LevelShape<>;
  const Quat<> turn{0, 0.6F, 0, 0.8F};
  LevelSource source;
  LevelMesh mesh = LevelMesh::from_arrays(vertices.data(), 4, corners.data(), 9, 16);
  mesh.surfaces = {0, 7, 0};
  source.add(Shape::box({0, 0, -1}, {2000, 2000, 1}));
  source.add(Shape::box({3, 3, 1}, {1, 2, 0.5}, turn), {0, layer::environment, 50, 3});
  source.add(Shape::sphere({-3, 2, 2}, 1.5), {40, layer::target});
  source.add(Shape{LevelShapeKind::capsule, {0, -3, 3}, turn, {0.5, 0.5, 2}});
  source.add(Shape::mesh(source.keep(mesh), {-5, -5, 1}), {0, layer::environment, 0, 4});
  source.add(Shape::height_field(
      source.keep(HeightField{3, 2, {0, 1, 0.5, 2, 0.25, 1}, {8, 0}, {false, true}}), {0, -5, 1},
      {}, {3, 4, 1}));
  return source;
}

aimstep_level_info info_of(const CLevel& level) {
  auto info = blank<aimstep_level_info>();
  REQUIRE(aimstep_level_get_info(level.handle, &info) == AIMSTEP_OK);
  return info;
}

TEST_CASE("C: a level of every shape is C++'s, and answers with its bits", "[c_api]") {
  const CLevel level;
  furnish(level);
  Level twin;
  REQUIRE_FALSE(build_level(twin, the_same_in_cpp()));
  const aimstep_level_info info = info_of(level);
  CHECK(info.hash == twin.hash());
  CHECK((info.shape_count == 6 && info.triangle_count == 4 && info.dropped_triangles == 1));
  CHECK(bytes_from(level.handle, aimstep_level_get_baked_size, aimstep_level_save) ==
        save_level(twin));

  Random random = make_stream(1, Stream::spread);
  std::set<std::uint32_t> ids;
  for (int i = 0; i < 300; ++i) {
    Sweep<> query{random_point<float>(random, 6) + Vec3<>{0, 0, 7}, {}, {layer::shootable}};
    query.to = random_point<float>(random, 6);
    query.radius = i % 3 == 0 ? 0 : 0.25;
    query.half_height = i % 3 == 2 ? 0.75 : 0;
    const aimstep_sweep asked{sizeof asked,         query.filter.layers, 0,
                              c_vector(query.from), c_vector(query.to),  query.radius,
                              query.half_height};
    auto c = blank<aimstep_hit>();
    REQUIRE(aimstep_level_sweep(level.handle, &asked, &c) == AIMSTEP_OK);
    const SceneHit<> got{c.hit != 0,
                         c.started_inside != 0,
                         c.fraction,
                         c.depth,
                         vector_of(c.point),
                         vector_of(c.normal),
                         c.id,
                         c.layers,
                         c.root,
                         c.surface,
                         vector_of(c.velocity),
                         vector_of(c.spin),
                         c.fixed != 0};
    REQUIRE(difference(got, LevelScene<>(twin).sweep(query)).empty());
    ids.insert(c.id);
  }
  CHECK(ids == std::set<std::uint32_t>{0, 1, 2, 4, 5, 6, 40});
}

TEST_CASE("C: a level's overlap counts what does not fit, and locate finds a shape", "[c_api]") {
  const CLevel level;
  furnish(level);
  aimstep_overlap around{sizeof around, AIMSTEP_LAYER_ENVIRONMENT, 0, {}, 50};
  std::array<aimstep_collider, 3> found{};
  std::uint32_t count = 0;
  REQUIRE(aimstep_level_overlap(level.handle, &around, found.data(), 2, &count) == AIMSTEP_OK);
  CHECK((count == 5 && found[1].id != 0 && found[2].id == 0));
  around.layers = AIMSTEP_LAYER_TARGET;
  REQUIRE(aimstep_level_overlap(level.handle, &around, found.data(), 2, &count) == AIMSTEP_OK);
  CHECK((count == 1 && found[0].root == 40 && found[0].center.x == -3));
  around.radius = static_cast<float>(infinity);
  CHECK(aimstep_level_overlap(level.handle, &around, found.data(), 2, &count) == AIMSTEP_BAD_VALUE);

  aimstep_vec3 center{};
  REQUIRE(aimstep_level_locate(level.handle, 2, &center) == AIMSTEP_OK);
  CHECK(gap(vector_of(center), {3, 3, 1}) == 0);
  CHECK(aimstep_level_locate(level.handle, 3, &center) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: a baked level opens with its names, and a damaged one is refused", "[c_api]") {
  LevelSource source = the_same_in_cpp();
  source.surface_names = {"mud", "steel"};
  Level twin;
  REQUIRE_FALSE(build_level(twin, source));
  Bytes baked = save_level(twin);
  const CLevel level;
  level.must(aimstep_level_load(level.handle, baked.data(), count_of(baked)));
  CHECK(std::string(aimstep_level_surface_name(level.handle, 2)) == "steel");
  CHECK(std::string(aimstep_level_surface_name(level.handle, 3)).empty());
  CHECK(std::string(aimstep_level_surface_name(nullptr, 1)).empty());

  baked[baked.size() / 2] ^= 1U;
  CHECK(aimstep_level_load(level.handle, baked.data(), count_of(baked)) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(level.error() == "it is corrupt: the checksum does not match");
  CHECK(info_of(level).hash == twin.hash());

  level.add(c_box({}, {1, 1, 1}));
  level.build();
  source.add(LevelShape<>::box({}, {1, 1, 1}));
  REQUIRE_FALSE(build_level(twin, source));
  CHECK(info_of(level).hash == twin.hash());
}

TEST_CASE("C: a bad part of a level is refused by name, and leaves no trace", "[c_api]") {
  const CLevel level;
  const std::uint64_t before = info_of(level).hash;
  std::uint32_t id = 0;
  const auto refusal = [&](auto function, auto part, auto spoil) {
    spoil(part);
    CHECK(function(level.handle, &part, &id) != AIMSTEP_OK);
    return level.error();
  };
  const auto mesh = [&](auto spoil) { return refusal(aimstep_level_add_mesh, ramp, spoil); };
  const auto field = [&](auto spoil) {
    return refusal(aimstep_level_add_height_field, hills, spoil);
  };
  const auto shape = [&](auto spoil) {
    return refusal(aimstep_level_add_shape, c_box({}, {1, 1, 1}), spoil);
  };
  const std::string too_large = "a level has room for 8388608 triangles, of three vertices each";
  CHECK(mesh([](auto& c) { c.vertex_count = 3; }) == "indices[5] is 3, and there are 3 vertices");
  CHECK(mesh([](auto& c) { c.indices = nullptr; }) == "indices is null");
  CHECK(mesh([](auto& c) { c.stride = 8; }) == "stride must be 0, or at least 12");
  CHECK(mesh([](auto& c) { c.index_count = UINT32_MAX; }) == too_large);
  CHECK(field([](auto& c) { c.columns = c.rows = UINT32_MAX; }) == too_large);
  CHECK(field([](auto& c) { c.rows = 1; }) == "rows must be at least 2");
  CHECK(field([](auto& c) { c.heights = nullptr; }) == "heights is null");
  CHECK(shape([](auto& c) { c.half_size.y = 0; }) == "half_size must be above 0");
  CHECK(shape([](auto& c) { c.kind = AIMSTEP_LEVEL_SPHERE; }) == "radius must be above 0");
  CHECK(shape([](auto& c) { c.kind = AIMSTEP_LEVEL_MESH; }) == "there is no mesh 0, of 0");
  CHECK(shape([](auto& c) { c.kind = 256; }) == "kind is not a known value");
  CHECK(shape([](auto& c) { c.position.x = static_cast<float>(not_a_number); }) ==
        "position.x must be finite");
  CHECK(info_of(level).hash == before);

  level.add(c_box({}, {1, 1, 1}, 1));
  CHECK(aimstep_level_build(level.handle) == AIMSTEP_BAD_VALUE);
  CHECK(level.error() == "the level has two colliders with the id 1");
  const CSession s;
  CHECK(aimstep_set_level(s.handle, level.handle) == AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "the level has additions: call aimstep_level_build");
  aimstep_vec3 center{};
  CHECK(aimstep_level_locate(level.handle, 1, &center) == AIMSTEP_BAD_VALUE);
}

TEST_CASE("C: a simulation plays in a level that is gone, and shifts it", "[c_api]") {
  CSession s;
  {
    const CLevel level;
    aimstep_level_shape wall = c_box({0, 7, 2}, {10, 1, 2});
    wall.surface = 5;
    level.add(wall);
    level.build();
    s.must(aimstep_set_level(s.handle, level.handle));
  }
  const aimstep_vec3 origin{100, -200, 50};
  s.must(aimstep_shift_origin(s.handle, &origin));
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.run();
  CHECK((s.events.back().entity == 2 && s.events.back().surface == 5));
  s.input.move.y = 1;
  s.run(240);
  CHECK(gap(vector_of(s.out.feet), Vec3<>{0, 6 - s.out.radius, 0} - vector_of(origin)) < 0.05);

  auto ground = blank<aimstep_shape>();
  ground.normal.z = 1;
  std::uint32_t id = 0;
  CHECK(aimstep_add_shape(s.handle, &ground, &id) == AIMSTEP_BAD_VALUE);
}

}  // namespace aimstep::test::c_level
