#include "io/level_files.hpp"
#include "support/data.hpp"

namespace aimstep::test::level_files {

const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 2 3\n";
const std::string one_face = three_vertices + "f 1 2 3\n";

TEST_CASE("an OBJ is turned from Y up unless it has Z up, and scaled", "[level]") {
  CHECK(corners(read("a.obj", one_face, {})) == "0 0 0, 1 0 0, 0 -3 2");
  CHECK(corners(read("a.obj", one_face, {io::UpAxis::z, 0.5})) == "0 0 0, 0.5 0 0, 0 1 1.5");
  CHECK(refusal(read("a.obj", one_face, {io::UpAxis::z, 0})) ==
        "a.obj: scale must be at least 1e-06");
  const LevelSource source = accepted(read("a.obj", one_face));
  REQUIRE(source.colliders.size() == 1);
  CHECK(source.colliders[0].label.id == 1);
}

TEST_CASE("an OBJ reads the same however it is spelt", "[level]") {
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBF" + one_face, "v 0 0 0\r\nv 1 0 0\r\nv 0 2 3\r\nf 1 2 3\r\n",
           "v 0 0 0\rv 1 0 0\rv 0 2 3\rf 1 2 3",
           " v\t-0 .0 0. # here\n\nv +1 0 0\nv 0 20e-1 3\nf 1 2 3#\n",
           "v 0 0 0 1\nv 1 0 0 0.5 0.5 0.5\nv 0 2 \\\n 3\nf 1 \\\r\n2 3\n",
           three_vertices + "f -3 -2 -1\nv 9 9 9\n", "f 1 2 3\n" + three_vertices,
           "# from C:\\maps\\\n" + one_face,
           "mtllib gone.mtl\no a\ng b\ns 1\nvt 0 0\nvn 0 0 1\n" + three_vertices +
               "l 1 2\np 1\nf 1/1/1 2//1 3/1\n"}) {
    CAPTURE(text);
    CHECK(corners(read("A.OBJ", text)) == "0 0 0, 1 0 0, 0 2 3");
  }
}

TEST_CASE("an OBJ's coordinate is the nearest double, and then the nearest float", "[level]") {
  // The middle of two floats, which goes to the even one, and a double's step to each side of it.
  const std::string text =
      "v 1.000000059604644775390625 1.0000000596046450 1.0000000596046445\nv 0 0 0\nv 1 0 0\nf 1 2 "
      "3\n";
  const Vec3<float> v = accepted(read("a.obj", text)).meshes[0].vertices[0];
  CHECK(bits_of(v.x) == 0x3F800000);
  CHECK(bits_of(v.y) == 0x3F800001);
  CHECK(bits_of(v.z) == 0x3F800000);
}

TEST_CASE("an OBJ's materials become surface tags, with no .mtl file", "[level]") {
  const std::string face = "f 1 2 3\n";
  const LevelSource source =
      accepted(read("a.obj", "mtllib gone.mtl\n" + one_face + "usemtl Material #25 \r\n" + face +
                                 "usemtl ice\nf 1 2 3 1\nusemtl Material #25\n" + face));
  CHECK(source.surface_names == std::vector<std::string>{"Material #25", "ice"});
  CHECK(source.meshes[0].surfaces == std::vector<std::uint32_t>{0, 1, 2, 2, 1});
}

TEST_CASE("a polygon is covered exactly, from any corner, in any plane and either way", "[level]") {
  struct Outline {
    std::vector<std::array<int, 2>> points;
    int twice_area;
  };
  const std::vector<Outline> outlines{
      {{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 12},                 // a dart
      {{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 2}, {0, 2}}, 8},  // corners within edges
      {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 6},  // an L
      {{{0, 0},
        {5, 0},
        {5, 3},
        {4, 3},
        {4, 1},
        {3, 1},
        {3, 3},
        {2, 3},
        {2, 1},
        {1, 1},
        {1, 3},
        {0, 3}},
       22},  // a comb
      {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
       16}};  // a hole, reached by a slit
  for (const Outline& outline : outlines) {
    const std::size_t count = outline.points.size();
    for (std::size_t variant = 0; variant < 6 * count; ++variant) {
      const std::size_t plane = variant % 3;
      const bool reversed = variant / 3 % 2 == 1;
      std::string text;
      std::string face = "f";
      for (std::size_t i = 0; i < count; ++i) {
        const std::array<int, 3> v{outline.points[i][0], outline.points[i][1], 7};
        text += fmt::format("v {} {} {}\n", v[plane], v[(plane + 1) % 3], v[(plane + 2) % 3]);
        face += fmt::format(" {}", (variant / 6 + (reversed ? count - i : i)) % count + 1);
      }
      CAPTURE(text, face);
      const LevelMesh mesh = accepted(read("a.obj", text + face)).meshes[0];
      REQUIRE(mesh.indices.size() == 3 * (count - 2));
      // Triangles that all have the polygon's winding, and add up to its area, cannot stray.
      int total = 0;
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) { return outline.points[mesh.indices[i + k]]; };
        const int area = (at(1)[0] - at(0)[0]) * (at(2)[1] - at(0)[1]) -
                         (at(1)[1] - at(0)[1]) * (at(2)[0] - at(0)[0]);
        CHECK((reversed ? -area : area) > 0);
        total += std::abs(area);
      }
      CHECK(total == outline.twice_area);
    }
  }
}

TEST_CASE("a bad OBJ is refused with its line and cause", "[level]") {
  const auto face_of = [](std::size_t count) {
    std::string face = "f";
    for (std::size_t i = 0; i < count; ++i) face += " 1";
    return face + "\n";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"v 0 nan 0\n", ":4: in a vertex, 'nan' is not finite"},
      {"v -inf 0 0\n", ":4: in a vertex, '-inf' is not finite"},
      {"v 0 0 1e999\n", ":4: in a vertex, '1e999' is not finite as a double"},
      {"v 0 0 1.#QNAN\n", ":4: in a vertex, '1.#QNAN' is not a number"},
      {"v 1,5 0 0\n", ":4: in a vertex, '1,5' is not a number"},
      {"\r\n\rv 0 0 2x\n", ":6: in a vertex, '2x' is not a number"},
      {"v 0 2e9 0\n", ":4: the vertex is beyond 2^30 m"},
      {"v 1 2\nf 1 2 3\n", ":4: a vertex needs 3 numbers, and this has 2"},
      {"v", ":4: a vertex needs 3 numbers, and this has 0: the file may be truncated"},
      {"f 1 2", ":4: a face needs 3 corners, and this has 2: the file may be truncated"},
      {"f 1/1/1 2/2/2 3/3", ":4: it is truncated within a face"},
      {"f 1 2 4\n\n", ":4: a face has the index 4, and there are 3 vertices"},
      {"f 0 1 2\n", ":4: a face has the index 0, and vertices count from 1"},
      {"f -1 -2 -4\n", ":4: a face has the index -4, after 3 vertices"},
      {"f 1 2 4294967299\n", ":4: in a face, '4294967299' is not an index"},
      {"f 1 2 3.5\n", ":4: in a face, '3.5' is not an index"},
      {"f 1/1/1/2 2 3\n", ":4: a face's corner has more than 3 parts"},
      {face_of(4097), ":4: a face that is not convex has 4097 corners, and the limit is 4096"},
      {"F 1 2 3\n", ":4: 'F 1 2 3' must start with a small 'v' or 'f', and a plain space"},
      {"v-1 2 3\n", ":4: 'v-1 2 3' must start with a small 'v' or 'f', and a plain space"},
      {"surf 0 1 0 1 1 2 3\n", ":4: free-form surfaces are not read; export polygons"},
      {"l 1 2\n", ": it has no triangles"},
      {std::string("v\0 \0", 4), ": this is UTF-16 or not text; save it in UTF-8"}};
  for (const auto& [ending, message] : cases) {
    CHECK(refusal(read("a.obj", three_vertices + ending)) == "a.obj" + message);
  }
  CHECK(refusal(read("a.obj", three_vertices + face_of(most_level_triangles + 3))) ==
        "a.obj:4: it has more than the limit of 8388608 triangles");
}

TEST_CASE("only the corners of faces count toward an OBJ's limit", "[level]") {
  std::string words;
  for (std::size_t i = 0; i <= most_level_triangles; ++i) words += " 1";
  CHECK(corners(read("a.obj", three_vertices + "f 1 2 3 #" + words + "\n")) ==
        "0 0 0, 1 0 0, 0 2 3");
}

TEST_CASE("a level's file must be there, and of a known kind", "[level]") {
  CHECK(
      refusal(io::read_level(ScratchFolder().path("a.obj"))).rfind("a.obj: cannot be read: ", 0) ==
      0);
  CHECK(refusal(read("a.obj", "")) == "a.obj: it is empty");
  CHECK(refusal(read("a.fbx", one_face)) ==
        "a.fbx: it is neither a GLB nor a baked level, and its name does not end in .obj or .gltf");
}

TEST_CASE("a baked level is read under any name, scaled but never turned", "[level]") {
  const Level level = built(accepted(read("a.obj", "usemtl ice\n" + one_face)));
  const Bytes bytes = save_level(level);
  const std::string file(bytes.begin(), bytes.end());
  CHECK(built(accepted(read("a.obj", file, {}))).hash() == level.hash());
  const Level doubled = built(accepted(read("a", file, {io::UpAxis::y, 2})));
  CHECK(abs(LevelScene<>(doubled).sweep({{0.5, 2, 9}, {0.5, 2, 0}}).point.z - 3) < 1e-5);
  CHECK(refusal(read("a", file.substr(0, 40))) == "a: it is truncated");
}

TEST_CASE("the real levels have their triangles, and a floor under a known spot", "[level]") {
  struct Known {
    const char* name;
    std::size_t triangles;
    Vec3<float> feet;
  };
  for (const Known& known : {Known{"nav_test.obj", 1612, {50.05, 31.22, -2.386}},
                             {"dungeon.obj", 10133, {2.66, 1.66, 10}},
                             {"undulating.obj", 5202, {5094.16, -5037.80, 3.933}},
                             {"arena.glb", 58758, {6.5, 15.05, 1.211}}}) {
    const auto path = data_file(std::string("levels/") + known.name);
    if (!path) return;
    CAPTURE(known.name);
    const Level level = built(accepted(io::read_level(*path)));
    CHECK(level.triangle_count() + level.dropped_triangles() == known.triangles);
    const Vec3<float> up = Vec3<float>::up();
    const SceneHit<> floor = LevelScene<>(level).sweep({known.feet + up, known.feet - up});
    CHECK(floor.hit);
    CHECK(abs(floor.point.z - known.feet.z) < 0.05);
  }
}

}  // namespace aimstep::test::level_files
