#include "aimstep/replay/baked_level.hpp"

#include "aimstep/scene/level_scene.hpp"
#include "replay/sample_level.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"
#include "support/stored_file.hpp"

namespace aimstep::test::baked_level {

/// It also checks that the level stays as it was.
std::string refusal(const Bytes& file) {
  static Level level = built(sample_level());
  const std::uint64_t before = level.hash();
  const std::optional<LoadError> error = load_level(level, file);
  CHECK(level.hash() == before);
  return error ? std::string(error->reason.view()) : "accepted";
}

/// A file whose body is these words, each with its width.
Bytes sealed(const std::vector<std::pair<std::uint64_t, std::size_t>>& words, std::size_t pad = 0) {
  Bytes body;
  for (const auto& [word, width] : words) detail::put_word(body, word, width);
  body.resize(body.size() + pad);
  return detail::seal(detail::level_file, body);
}

Bytes sample_body() {
  const Bytes file = save_level(built(sample_level()));
  return {file.begin() + detail::envelope_header_size, file.end() - detail::envelope_trailer_size};
}

SceneHit<double> drop(const Level& level, double x, double y) {
  return LevelScene<double>(level).sweep({{x, y, 10}, {x, y, -10}, {~0U}});
}

TEST_CASE("a level loads to the hash that it was saved with, and saves the same again",
          "[replay]") {
  for (const LevelSource& source : {LevelSource{}, sample_level()}) {
    const Level level = built(source);
    const Bytes file = save_level(level);
    Level loaded = built({{}, {}, {}, {"something else"}});
    REQUIRE_FALSE(load_level(loaded, file).has_value());
    CHECK(loaded.hash() == level.hash());
    CHECK(loaded.triangle_count() == level.triangle_count());
    CHECK((save_level(loaded) == file));
  }
}

TEST_CASE("a baked index takes the bytes that its mesh needs", "[replay]") {
  for (const auto& [vertices, width] : {std::pair(256U, 1U), {257U, 2U}}) {
    LevelMesh strip;
    for (std::uint32_t i = 0; i < vertices; ++i) {
      strip.vertices.emplace_back(i, i % 2, 0);
      if (i >= 2) strip.indices.insert(strip.indices.end(), {i - 2, i - 1, i});
    }
    LevelSource source;
    source.add(LevelShape<>::mesh(source.keep(strip)));
    const Level level = built(source);
    const Bytes file = save_level(level);
    CHECK(file.size() == 159 + 12 * vertices + 3 * width * (vertices - 2));
    Level loaded;
    REQUIRE_FALSE(load_level(loaded, file).has_value());
    CHECK(loaded.hash() == level.hash());
  }
}

TEST_CASE("a baked level of each format version opens, whole", "[replay]") {
  for (std::uint32_t version = 1; version <= level_format_version; ++version) {
    Level level;
    const std::string name = "replay/samples/format-" + std::to_string(version) + ".level";
    REQUIRE_FALSE(load_level(level, stored_file(name)).has_value());
    CHECK(level.hash() == 0x52B32072EEC56055);
    CHECK(level.hash() == built(sample_level()).hash());
    CHECK(level.triangle_count() == 2 + 14);
    CHECK(level.surface_name(2) == "Gr\xC3\xA4ser");
    CHECK(drop(level, 1, 2).surface == 70000);
    CHECK(abs(drop(level, 1, 2).point.z - 3.5) < 1e-6);
    CHECK(drop(level, 13, 3).surface == 300);
    CHECK_FALSE(drop(level, 13, 1).hit);  // a hole
    CHECK(drop(level, -5, 0).layers == 0x80000001);
    CHECK(drop(level, -15, 0).id == 0xFFFFFFF0);
  }
}

TEST_CASE("a baked level that is cut, changed, newer or no level is refused", "[replay]") {
  const Bytes file = save_level(built(sample_level()));
  for (std::size_t i = 0; i < file.size(); ++i) {
    CAPTURE(i);
    CHECK(refusal({file.data(), file.data() + i}) == "it is truncated");
    Bytes changed = file;
    changed[i] ^= 0x10;
    CHECK(refusal(changed) != "accepted");
  }
  Bytes newer = file;
  newer[4] = 2;
  CHECK(refusal(newer) == "its format version is 2, newer than this library's 1");
  CHECK(refusal(save_snapshot(ColliderLabel{})) == "it is not an aimstep level");
  Level level;
  CHECK(load_level(level, nullptr, 100).has_value());
}

TEST_CASE("a baked level's counts are checked before they are believed", "[replay]") {
  CHECK(refusal(sealed({{UINT32_MAX, 4}}, 12)) == "it is too short for its 4294967295 meshes");
  CHECK(refusal(sealed({{1, 4}, {4, 1}, {3000, 4}}, 100)) ==
        "it is too short for its 3000 indices");
  CHECK(refusal(sealed({{1, 4}, {1, 1}, {3 * most_level_triangles + 3, 4}}, 100)) ==
        "it has 25165827 indices, where there is room for 25165824");
  CHECK(refusal(sealed({{1, 4}, {0, 1}}, 100)) == "its indices are not 1 to 4 bytes wide");
  CHECK(refusal(sealed({{0, 4}, {1, 4}, {UINT32_MAX, 4}, {UINT32_MAX, 4}}, 100)) ==
        "it has more than the limit of 8388608 triangles");
  CHECK(refusal(sealed({{0, 8}, {most_level_colliders + 1, 4}}, 100)) ==
        "it has 1048577 colliders, where there is room for 1048576");
  CHECK(refusal(sealed({{0, 8}, {1, 4}, {5, 1}}, 104)) == "it has a shape of an unknown kind");
  CHECK(refusal(sealed({{0, 8}, {0, 4}, {1, 4}, {9, 4}}, 8)) ==
        "it is too short for its 9 letters in a name");
  CHECK(refusal(sealed({}, 17)) == "it has bytes after the level");

  const Bytes body = sample_body();
  for (std::size_t size = 0; size < body.size(); ++size) {
    CHECK(refusal(detail::seal(detail::level_file, body.data(), size)) != "accepted");
  }
}

TEST_CASE("a baked level's values are checked as any level's are", "[replay]") {
  constexpr std::size_t first_index = 9;
  constexpr std::size_t first_vertex = first_index + 6 + 4;
  Bytes body = sample_body();
  body[first_index] = 4;
  CHECK(refusal(detail::seal(detail::level_file, body)) ==
        "meshes[0].indices[0] is 4, and there are 4 vertices");
  body = sample_body();
  body[first_vertex + 2] = 0xC0;
  body[first_vertex + 3] = 0x7F;
  CHECK(refusal(detail::seal(detail::level_file, body)) ==
        "meshes[0].vertices[0] is not finite, or is beyond 2^30 either way");
}

}  // namespace aimstep::test::baked_level
