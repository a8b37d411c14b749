#include <nlohmann/json.hpp>

#include "io/level_files.hpp"

namespace aimstep::test::level_files {

using nlohmann::json;

/// At first, one node with one triangle that has no indices.
struct Gltf {
  json root = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  Bytes buffer;

  explicit Gltf(const std::vector<float>& positions = {0, 0, 0, 1, 0, 0, 0, 2, 3}) {
    add_accessor(add_floats(positions), 5126, "VEC3", positions.size() / 3);
  }

  json& primitive() { return root["meshes"][0]["primitives"][0]; }

  std::size_t add_view(const std::vector<std::int64_t>& words, std::size_t width) {
    root["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", words.size() * width}});
    for (const auto word : words) detail::put_word(buffer, static_cast<std::uint64_t>(word), width);
    while (buffer.size() % 4 != 0) buffer.push_back(0);
    root["buffers"][0]["byteLength"] = buffer.size();
    return root["bufferViews"].size() - 1;
  }

  std::size_t add_floats(const std::vector<float>& numbers) {
    std::vector<std::int64_t> words;
    words.reserve(numbers.size());
    for (const float number : numbers) words.push_back(bits_of(Real<float>::exactly(number)));
    return add_view(words, 4);
  }

  std::size_t add_accessor(std::size_t view, int component, const char* type, std::size_t count) {
    root["accessors"].push_back(
        {{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
    return root["accessors"].size() - 1;
  }

  void index(const std::vector<std::int64_t>& indices, std::size_t width = 2) {
    const int component = 5121 + 2 * static_cast<int>(width / 2);
    primitive()["indices"] =
        add_accessor(add_view(indices, width), component, "SCALAR", indices.size());
  }

  /// Sets a value by its JSON pointer.
  Gltf with(const char* pointer, const char* value) const {
    Gltf changed = *this;
    changed.root[json::json_pointer(pointer)] = json::parse(value);
    return changed;
  }

  std::string glb() const {
    std::string text = root.dump();
    while (text.size() % 4 != 0) text += ' ';
    Bytes file;
    const auto put = [&](std::initializer_list<std::uint64_t> words) {
      for (const std::uint64_t word : words) detail::put_word(file, word, 4);
    };
    put({0x46546C67, 2, 28 + text.size() + buffer.size(), text.size(), 0x4E4F534A});
    file.insert(file.end(), text.begin(), text.end());
    put({buffer.size(), 0x004E4942});
    file.insert(file.end(), buffer.begin(), buffer.end());
    return {file.begin(), file.end()};
  }

  io::Result<LevelSource> load(const io::LevelImport& how = as_it_is) const {
    return read("a.glb", glb(), how);
  }
};

const std::string plain_triangle = "0 0 0, 1 0 0, 0 2 3";

TEST_CASE("a glTF's buffer is in the GLB, in the text or beside it", "[level]") {
  const Gltf gltf;
  CHECK(corners(gltf.load()) == plain_triangle);
  CHECK(corners(gltf.load({io::UpAxis::y, 2})) == "0 0 0, 2 0 0, 0 -6 4");
  const char* const embedded =
      R"("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAEBA")";
  const std::string text = gltf.with("/buffers/0/uri", embedded).root.dump(1);
  CHECK(corners(read("a.gltf", text)) == plain_triangle);
  CHECK(corners(read("a.gltf", "\xEF\xBB\xBF" + text)) == plain_triangle);

  const ScratchFolder folder;
  const std::string path =
      folder.write("a.gltf", gltf.with("/buffers/0/uri", R"("my%20a.bin")").root.dump());
  CHECK(refusal(io::read_level(path)).rfind("a.gltf: its buffer 'my a.bin' cannot be read: ", 0) ==
        0);
  folder.write("my a.bin", std::string(gltf.buffer.begin(), gltf.buffer.end() - 1));
  CHECK(refusal(io::read_level(path)).find("File size mismatch") != std::string::npos);
  const std::string bin = folder.write("my a.bin", {gltf.buffer.begin(), gltf.buffer.end()});
  std::vector<std::string> files;
  CHECK(corners(io::read_level(path, as_it_is, &files)) == plain_triangle);
  CHECK(files == std::vector<std::string>{path, bin});
}

TEST_CASE("a level is read from memory, and then no file is opened", "[level]") {
  const Gltf gltf;
  CHECK(corners(io::level_from_memory({"a.glb", gltf.glb()}, as_it_is)) == plain_triangle);
  CHECK(corners(io::level_from_memory({"A.OBJ", "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"})) ==
        "0 0 0, 1 0 0, 0 -3 2");
  CHECK(refusal(io::level_from_memory({"a.obj", ""})) == "a.obj: it is empty");

  const ScratchFolder folder;
  folder.write("a.bin", {gltf.buffer.begin(), gltf.buffer.end()});
  const std::string text = gltf.with("/buffers/0/uri", R"("a.bin")").root.dump();
  const std::string path = folder.write("a.gltf", text);
  CHECK(corners(io::read_level(path, as_it_is)) == plain_triangle);
  CHECK(refusal(io::level_from_memory({path, text})) ==
        "a.gltf: its buffer 'a.bin' is a file of its own; export one GLB file");
}

TEST_CASE("a glTF's images are never opened or decoded", "[level]") {
  const ScratchFolder folder;
  folder.write("there.png", "no image");
  const Gltf gltf =
      Gltf()
          .with("/images", R"([{"uri": "gone.png"}, {"uri": "there.png"},
      {"bufferView": 0, "mimeType": "image/png"}, {"uri": "data:image/png;base64,AAAA"}])")
          .with("/extensionsRequired", R"(["KHR_texture_basisu", "KHR_materials_unlit"])");
  std::vector<std::string> files;
  CHECK(corners(io::read_level(folder.write("a.glb", gltf.glb()), as_it_is, &files)) ==
        plain_triangle);
  CHECK(files.size() == 1);
}

TEST_CASE("a glTF's lists, strips and fans, with indices of any width or none", "[level]") {
  const Gltf square({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  const char* const mode = "/meshes/0/primitives/0/mode";
  CHECK(corners(square.with(mode, "5").load()) == "0 0 0, 1 0 0, 0 1 0; 1 0 0, 1 1 0, 0 1 0");
  for (const std::size_t width : {1U, 2U, 4U}) {
    Gltf list = square;
    list.index({3, 2, 1}, width);
    CHECK(corners(list.load()) == "1 1 0, 0 1 0, 1 0 0");
    Gltf fan = square;
    fan.index({0, 1, 3, 2}, width);
    CHECK(corners(fan.with(mode, "6").load()) == "1 0 0, 1 1 0, 0 0 0; 1 1 0, 0 1 0, 0 0 0");
  }
  const Gltf with_lines =
      Gltf().with("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 3})");
  CHECK(corners(with_lines.load()) == plain_triangle);
}

TEST_CASE("a glTF's positions may be interleaved, sparse or quantised", "[level]") {
  const Gltf interleaved = Gltf({9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 2, 3})
                               .with("/bufferViews/0/byteStride", "16")
                               .with("/accessors/0/byteOffset", "4")
                               .with("/accessors/0/count", "3");
  CHECK(corners(interleaved.load()) == plain_triangle);

  Gltf sparse;
  sparse.add_view({0, 2}, 1);
  sparse.add_floats({4, 4, 4, 5, 6, 7});
  sparse = sparse.with("/accessors/0/sparse", R"({"count": 2,
      "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  CHECK(corners(sparse.load()) == "4 4 4, 1 0 0, 5 6 7");
  sparse.root["accessors"][0].erase("bufferView");
  CHECK(corners(sparse.load()) == "4 4 4, 0 0 0, 5 6 7");
  CHECK(refusal(sparse.with("/accessors/0/sparse/count", "3").load()) ==
        "a.glb: accessor 0 reaches outside its buffer");
  sparse.buffer[37] = 3;
  CHECK(refusal(sparse.load()) ==
        "a.glb: accessor 0 has sparse indices that are out of range or out of order");

  const auto quantised = [](int component, std::size_t width, std::int64_t top, bool normalized) {
    Gltf gltf = Gltf().with("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    const std::size_t view = gltf.add_view({0, 0, 0, 0, top, 0, 0, 0, 0, top + 1, 0, 0}, width);
    gltf.root["bufferViews"][view]["byteStride"] = 4 * width;
    gltf.primitive()["attributes"]["POSITION"] = gltf.add_accessor(view, component, "VEC3", 3);
    gltf.root["accessors"][1]["normalized"] = normalized;
    return corners(gltf.load());
  };
  CHECK(quantised(5120, 1, 127, false) == "0 0 0, 127 0 0, 0 -128 0");
  CHECK(quantised(5121, 1, 254, true) == "0 0 0, 0.99608 0 0, 0 1 0");
  CHECK(quantised(5122, 2, 32767, true) == "0 0 0, 1 0 0, 0 -1 0");
  CHECK(quantised(5123, 2, 65534, false) == "0 0 0, 65534 0 0, 0 65535 0");
}

TEST_CASE("a glTF's nodes scale, turn, move and mirror their children", "[level]") {
  const Gltf nested = Gltf().with("/nodes", R"([
      {"children": [1], "matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 100, 0, 0, 1]},
      {"mesh": 0, "translation": [10, 0, 0], "rotation": [0.70710678, 0, 0, 0.70710678],
       "scale": [2, 1, 3]}])");
  CHECK(corners(nested.load()) == "100 10 0, 100 12 0, 109 10 2");
  CHECK(corners(Gltf().with("/nodes/0/scale", "[-1, 1, 1]").load()) == "0 0 0, 0 2 3, -1 0 0");

  Gltf scenes = Gltf()
                    .with("/nodes/1", R"({"mesh": 0, "translation": [0, 0, 5]})")
                    .with("/scenes/1", R"({"nodes": [1]})");
  const std::string raised = "0 0 5, 1 0 5, 0 2 8";
  CHECK(corners(scenes.load()) == plain_triangle);
  CHECK(corners(scenes.with("/scene", "1").load()) == raised);
  scenes.root.erase("scenes");
  CHECK(corners(scenes.load()) == plain_triangle + "; " + raised);
  CHECK(refusal(scenes.with("/nodes/1/children", "[1]").load()) == "a.glb: its nodes form a cycle");
}

TEST_CASE("a glTF's materials become surface tags", "[level]") {
  const Gltf gltf =
      Gltf()
          .with("/materials", R"([{"name": "ice"}, {}])")
          .with("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "material": 1})");
  const LevelSource source = accepted(gltf.load());
  CHECK(source.surface_names == std::vector<std::string>{"ice", "material 1"});
  CHECK(source.meshes.at(0).surfaces == std::vector<std::uint32_t>{0, 2});
}

TEST_CASE("a large mesh that several nodes use is shared, and is where a copy would be",
          "[level]") {
  const auto repeated = [](std::size_t triangles) {
    Gltf gltf = Gltf().with("/scenes/0/nodes", "[0, 1, 2, 3, 4, 5]").with("/nodes", R"([
        {"mesh": 0, "rotation": [0.1, 0.2, 0.3, 0.9], "scale": [1, 2, 3]},
        {"mesh": 0, "rotation": [0.9, 0.2, 0.3, 0.1], "translation": [50, 0, 0]},
        {"mesh": 0, "rotation": [0.1, 0.9, 0.3, 0.2], "translation": [100, 0, 0]},
        {"mesh": 0, "rotation": [0.1, 0.2, 0.9, 0.3], "translation": [150, 0, 0]},
        {"mesh": 0, "rotation": [0.5, -0.5, 0.6, 0.4], "translation": [200, 0, 0], "scale": [1, -2, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 250, 0, 0, 1]}])");
    std::vector<std::int64_t> indices;
    for (std::size_t i = 0; i < triangles; ++i) indices.insert(indices.end(), {0, 1, 2});
    gltf.index(indices);
    return gltf;
  };
  for (const io::LevelImport& how : {as_it_is, io::LevelImport{io::UpAxis::y, 0.5}}) {
    const LevelSource copied = accepted(repeated(255).load(how));
    CHECK(copied.colliders.size() == 1);
    const LevelSource shared = accepted(repeated(256).load(how));
    REQUIRE(shared.colliders.size() == 6);  // the sheared copy, and five instances
    CHECK(built(shared).triangle_count() == 512);
    for (std::size_t node = 0; node < 5; ++node) {
      const auto& [shape, label] = shared.colliders[node + 1];
      CHECK(label.root == 1);
      for (std::size_t i = 0; i < 3; ++i) {
        const auto v = detail::scene_cast<double>(shared.meshes.at(shape.index).vertices[i]);
        const Vec3<double> sized{v.x * shape.size.x, v.y * shape.size.y, v.z * shape.size.z};
        const auto copy = detail::scene_cast<double>(copied.meshes[0].vertices[3 * node + i]);
        CHECK(distance(shape.position + shape.rotation * sized, copy) < 1e-4);
      }
    }
  }
}

TEST_CASE("a bad glTF is refused with its cause", "[level]") {
  Gltf gltf;
  gltf.index({0, 1, 2});
  const std::string unread = ", which is not read; export it without";
  const std::string absent = ", which it does not have";
  const std::string outside = "accessor 0 reaches outside its buffer";
  struct Change {
    const char* pointer;
    const char* value;
    std::string cause;
  };
  for (const Change& change : std::vector<Change>{
           {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])",
            "it needs the extension 'KHR_draco_mesh_compression'" + unread},
           {"/nodes/0/extensions",
            R"({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})",
            "it needs the extension 'EXT_mesh_gpu_instancing'" + unread},
           {"/asset/version", R"("1.0")", "it is glTF version '1.0', and not 2"},
           {"/scene", "1", "it refers to scene 1" + absent},
           {"/scenes/0/nodes/0", "-2", "it refers to node -2" + absent},
           {"/nodes/0/mesh", "1", "it refers to mesh 1" + absent},
           {"/meshes/0/primitives/0/material", "0", "it refers to material 0" + absent},
           {"/meshes/0/primitives/0/attributes/POSITION", "9", "it refers to accessor 9" + absent},
           {"/meshes/0/primitives/1", "{}",
            "it is not valid glTF: 'attributes' property is missing in Primitive."},
           {"/meshes/0/primitives/0/mode", "7", "a primitive has the unknown mode 7"},
           {"/meshes/0/primitives/0/mode", "1", "it has no triangles"},
           {"/nodes/0/children", "[0]", "node 0 is in a cycle, or has two parents"},
           {"/nodes/0/scale", "[1, 1]",
            "node 0 has a transform with a wrong count of numbers, or one beyond 2^30"},
           {"/nodes/0/translation", "[null, 0, 0]", "a node's translation has a null for a number"},
           {"/nodes/0/scale", "[1, 1, 1e9]", "mesh 0 is beyond 2^30 m"},
           {"/accessors/0/count", "4", outside},
           {"/accessors/0/count", "4611686018427387905", outside},
           {"/accessors/0/byteOffset", "4", outside},
           {"/accessors/0/bufferView", "7", outside},
           {"/bufferViews/0/byteOffset", "12", outside},
           {"/bufferViews/0/byteStride", "4", "accessor 0 has elements that overlap"},
           {"/buffers/0/byteLength", "0", "a buffer is empty"},
           {"/accessors/0/type", R"("VEC2")",
            "accessor 0 holds positions, which must be VEC3 of floats, shorts or bytes"},
           {"/accessors/1/componentType", "5126",
            "accessor 1 holds indices, which must be unsigned scalars"},
           {"/accessors/0/count", "2", "accessor 1 has the index 2, and there are 2 vertices"},
           {"/accessors/1/count", "2", "accessor 1 has 2 corners: not 3 to a triangle"},
           {"/accessors/1/count", "25165827", "it has more than the limit of 8388608 triangles"}}) {
    CHECK(refusal(gltf.with(change.pointer, change.value).load()) == "a.glb: " + change.cause);
  }
  gltf.buffer[14] = 0x80;
  gltf.buffer[15] = 0x7F;
  CHECK(refusal(gltf.load()) == "a.glb: vertex 1 of accessor 0 is not finite, or is beyond 2^30");
  CHECK(refusal(read("a.gltf", std::string(100000, '['))) == "a.gltf: it is nested over 128 deep");
  CHECK(refusal(read("a.gltf", std::string("\xFF\xFE{\0}\0", 6))) ==
        "a.gltf: this is UTF-16 or not text; save it in UTF-8");
}

TEST_CASE("a glTF or a GLB that is cut short anywhere is refused as truncated", "[level]") {
  const Gltf gltf;
  for (const std::string& file : {gltf.glb(), gltf.root.dump()}) {
    for (std::size_t size = 4; size < file.size(); ++size) {
      CHECK(refusal(read("a.gltf", file.substr(0, size))).substr(0, 23) ==
            "a.gltf: it is truncated");
    }
  }
  std::string overlong = gltf.glb();
  overlong[overlong.size() - gltf.buffer.size() - 8] += 4;
  CHECK(refusal(read("a.glb", overlong)) == "a.glb: it is truncated: a chunk runs past its end");
}

}  // namespace aimstep::test::level_files
