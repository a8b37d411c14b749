#include "aimstep/scene/level.hpp"

#include <array>
#include <set>

#include "aimstep/scene/level_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::level {

LevelMesh square() {
  return {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {0, 1, 2, 0, 2, 3}};
}

LevelSource one_of_each() {
  LevelSource source = level_of(square());
  source.add(LevelShape<>::height_field(source.keep(HeightField{2, 2, {0, 0, 0, 1}}), {5, 0, 0}));
  source.add(LevelShape<>::capsule({0, 0, 2}, {1, 0, 2}, 0.3));
  source.surface_names = {"mud"};
  return source;
}

TEST_CASE("a level is built from an engine's own arrays", "[level]") {
  // Each vertex has a position and two texture coordinates.
  const std::array<float, 20> vertices{-9, -9, 0, 0, 0, 9,  -9, 0, 1, 0,
                                       9,  9,  0, 1, 1, -9, 9,  0, 0, 1};
  const std::array<std::uint16_t, 6> indices{0, 1, 2, 0, 2, 3};
  constexpr std::size_t stride = 5 * sizeof(float);
  constexpr std::uint32_t steel = 7;

  LevelSource source;
  const std::uint32_t slab =
      source.keep(LevelMesh::from_arrays(vertices.data(), 4, indices.data(), 6, stride));
  source.add(LevelShape<>::mesh(slab));
  source.add(LevelShape<>::mesh(slab, {0, 0, 3}, yaw_rotation<float>(0.5), {0.2, 0.2, 1}));
  source.add(LevelShape<>::box({0, 8, 1}, {4, 0.1, 1}), {40, layer::environment, no_entity, steel});

  Level level;
  if (const Validation error = build_level(level, source)) FAIL(error->reason.c_str());
  const LevelScene<> scene(level);
  const SceneHit<> hit = scene.sweep({{0, 0, 1}, {0, 15, 1}});

  CHECK(hit.id == 40);
  CHECK(hit.root == 40);
  CHECK(hit.surface == steel);
  CHECK(gap(hit.point, {0, 7.9, 1}) < 1e-6);
  CHECK(scene.sweep({{1, 1, 5}, {1, 1, -1}}).id == 2);
  CHECK(scene.sweep({{3, 1, 5}, {3, 1, -1}}).id == 1);
  CHECK(level.triangle_count() == 2);
  CHECK(level.collider_count() == 3);
}

TEST_CASE("a bad level is refused by name, and the old one stays", "[level]") {
  Level level = built(one_of_each());
  const std::uint64_t hash = level.hash();
  const auto refusal = [&](void (*spoil)(LevelSource&)) {
    LevelSource source = one_of_each();
    spoil(source);
    const Validation error = build_level(level, std::move(source));
    CHECK(level.hash() == hash);
    return error ? std::string(error->field.view()) + " " + error->reason.c_str() : "";
  };
  using S = LevelSource&;
  CHECK(refusal([](S s) { s.meshes[0].indices[4] = 4; }) ==
        "meshes[0].indices[4] is 4, and there are 4 vertices");
  CHECK(refusal([](S s) { s.meshes[0].indices.pop_back(); }) ==
        "meshes[0].indices has 5 items, which is not three for each triangle");
  CHECK(refusal([](S s) { s.meshes[0].vertices[2].y = not_a_number; }) ==
        "meshes[0].vertices[2] is not finite, or is beyond 2^30 either way");
  CHECK(refusal([](S s) { s.meshes[0].surfaces = {1}; }) ==
        "meshes[0].surfaces has 1 items, for 2 triangles");
  CHECK(refusal([](S s) { s.height_fields[0].heights[3] = infinity; }) ==
        "height_fields[0].heights[3] is not finite, or is beyond 2^30 either way");
  CHECK(refusal([](S s) { s.height_fields[0].rows = 3; }) ==
        "height_fields[0].heights has 4 items, for 6 samples");
  CHECK(refusal([](S s) { s.height_fields[0].columns = 1; }) ==
        "height_fields[0].columns must be at least 2");
  CHECK(refusal([](S s) {
          s.height_fields[0].holes = {true, true};
        }) == "height_fields[0].holes has 2 items, for 1 cells");
  CHECK(refusal([](S s) { s.colliders[1].shape.index = 1; }) ==
        "colliders[1].shape.index is 1, and there are 1 height fields");
  CHECK(refusal([](S s) { s.colliders[2].shape.position.x = not_a_number; }) ==
        "colliders[2].shape.position.x must be finite");
  CHECK(refusal([](S s) { s.colliders[2].shape.size.x = 0; }) ==
        "colliders[2].shape.size must be above 0");
  CHECK(refusal([](S s) { s.colliders[0].shape.size.z = 0; }) ==
        "colliders[0].shape.size must scale by 2^-20 to 2^20, of either sign");
  CHECK(refusal([](S s) { s.colliders[0].shape.rotation.w = 0; }) ==
        "colliders[0].shape.rotation must not be zero");
  CHECK(refusal([](S s) { s.colliders[0].label.layers = 0; }) ==
        "colliders[0].label.layers must not be 0");
  CHECK(refusal([](S s) { s.colliders[2].label.id = 1; }) ==
        "the level has two colliders with the id 1");
  CHECK(refusal([](S s) {
          s.meshes[0].vertices[1].x = 1e6;
          s.colliders[0].shape.size.x = 1e6;
        }) == "the collider with the id 1 reaches beyond 2^30 m");
  CHECK(refusal([](S s) { s.height_fields[0].columns = s.height_fields[0].rows = 2049; }) ==
        "the level has 8388610 triangles, and the limit is 8388608");

  const std::array<float, 3> point{};
  const std::array<std::int64_t, 3> wrapping{0, -1, std::int64_t{1} << 32U};
  CHECK(LevelMesh::from_arrays(point.data(), 1, wrapping.data(), 3).indices ==
        std::vector<std::uint32_t>{0, UINT32_MAX, UINT32_MAX});
}

TEST_CASE("degenerate triangles are dropped and counted", "[level]") {
  LevelMesh mesh = square();
  mesh.vertices.insert(mesh.vertices.end(), {{3, 3, 0}, {1, 0, 0}, {0.5, -1e-6, 0}});
  mesh.indices.insert(mesh.indices.begin(), {0, 0, 1, 0, 2, 4, 1, 5, 2, 0, 6, 1});
  mesh.surfaces = {1, 2, 3, 4, 5, 6};
  const Level level = built(level_of(mesh));
  CHECK(level.dropped_triangles() == 3);
  CHECK(level.triangle_count() == 3);  // the sliver stays, or it would leave a crack
  CHECK(level.source().meshes[0].surfaces == std::vector<std::uint32_t>{4, 5, 6});
  CHECK(LevelScene<>(level).sweep({{0.2, 0.7, 1}, {0.2, 0.7, -1}}).surface == 6);

  const Level nothing = built(level_of({{{1, 1, 1}}, {0, 0, 0}}));
  CHECK(nothing.dropped_triangles() == 1);
  CHECK_FALSE(LevelScene<>(nothing).sweep({{1, 1, 2}, {1, 1, 0}, {}, 0.5}).hit);
}

TEST_CASE("a level's hash follows all that a query can see, and nothing else", "[level]") {
  const Level level = built(one_of_each());
  const auto hash_after = [](void (*change)(LevelSource&)) {
    LevelSource source = one_of_each();
    change(source);
    return built(source).hash();
  };
  using S = LevelSource&;
  CHECK(built(level.source()).hash() == level.hash());
  CHECK(built({}).hash() == Level().hash());
  CHECK(hash_after([](S s) { std::swap(s.colliders[0], s.colliders[2]); }) == level.hash());
  CHECK(hash_after([](S s) {
          s.meshes[0].vertices.insert(s.meshes[0].vertices.end(), {{-0.0, 0, 0}, {9, 9, 9}});
          s.meshes[0].indices[3] = 4;
        }) == level.hash());

  const std::set<std::uint64_t> hashes{
      level.hash(),
      hash_after([](S s) { s.meshes[0].vertices[1].z = 1e-7; }),
      hash_after([](S s) { std::swap(s.meshes[0].indices[4], s.meshes[0].indices[5]); }),
      hash_after([](S s) {
        s.meshes[0].surfaces = {0, 1};
      }),
      hash_after([](S s) { s.height_fields[0].heights[0] = 1; }),
      hash_after([](S s) { s.height_fields[0].holes = {true}; }),
      hash_after([](S s) { s.colliders[2].shape.position.y = 1e-9; }),
      hash_after([](S s) { s.colliders[2].label.root = 9; }),
      hash_after([](S s) { s.surface_names[0] = "mat"; })};
  CHECK(hashes.size() == 9);
  CHECK(level.surface_name(1) == "mud");
  CHECK(level.surface_name(0).empty());
  CHECK(level.surface_name(2).empty());
}

TEST_CASE("copies of a mesh share its memory", "[level]") {
  LevelSource source = level_of(generated_mesh(16));
  const Level one = built(source);
  for (int i = 1; i < 100; ++i) source.add(LevelShape<>::mesh(0, {20 * i, 0, 0}));
  const Level hundred = built(source);
  CHECK(one.bytes() <= 64 * one.triangle_count());
  CHECK(hundred.triangle_count() == one.triangle_count());
  CHECK(hundred.bytes() - one.bytes() < std::size_t{99} * 300);
}

TEST_CASE("triangles that no plane parts, or that shrink without end, still make a tree",
          "[level]") {
  LevelMesh heap = square();
  for (int i = 0; i < 3000; ++i) heap.indices.insert(heap.indices.end(), {0, 1, 2});
  Real<float> size = 1e8;
  for (std::uint32_t i = 0; i < 120; ++i, size *= 0.7) {
    heap.vertices.insert(heap.vertices.end(), {{-size, 0, 0}, {-size, size, 0}, {-2 * size, 0, 0}});
    heap.indices.insert(heap.indices.end(), {3 * i + 4, 3 * i + 5, 3 * i + 6});
  }
  const Level level = built(level_of(heap));
  const LevelScene<> scene(level);
  CHECK(gap(scene.sweep({{0.7, 0.2, 1}, {0.7, 0.2, -1}}).fraction, 0.5) == 0);
  CHECK(gap(scene.sweep({{0, 0, 3e8}, {0, 0, 0}, {}, 2e8}).fraction, 1.0 / 3) < 1e-6);
}

}  // namespace aimstep::test::level
