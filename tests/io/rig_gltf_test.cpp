#include "io/rig_files.hpp"

namespace aimstep::test::rig_gltf {

using namespace rig_files;
using Notes = std::vector<std::string>;

/// The largest error of a position in metres, or of an axis. Joints and roles must be the same.
double error_against(const io::TableSkeleton<>& file, const SampleRig& rig, bool axes = true) {
  REQUIRE(file.skeleton.size() == rig.rest.size());
  CHECK(role_names(file.skeleton, rig.names) == role_names(rig.skeleton(), rig.names));
  double largest = 0;
  for (std::size_t i = 0; i < rig.rest.size(); ++i) {
    for (const Vec3<>& point : {Vec3<>{}, Vec3<>::right(), Vec3<>::up()}) {
      const Vec3<> offset = axes ? point : Vec3<>{};
      largest = std::max(largest, gap(detail::scene_cast<double>(file.skeleton.rest[i] * offset),
                                      rig.rest[i] * detail::scene_cast<double>(offset)));
    }
  }
  return largest;
}

std::string table_of(const SampleRig& rig) {
  std::string text = "joint,parent,x_m,y_m,z_m,qx,qy,qz,qw\n";
  for (std::size_t i = 0; i < rig.rest.size(); ++i) {
    const auto& [p, q] = rig.rest[i];
    text += fmt::format("{},{},{},{},{},{},{},{},{}\n", rig.names[i], rig.parents[i], p.x.raw(),
                        p.y.raw(), p.z.raw(), q.x.raw(), q.y.raw(), q.z.raw(), q.w.raw());
  }
  return text;
}

TEST_CASE("a glTF gives back the rig that it was made from", "[io]") {
  for (const SampleRig& rig :
       {mixamo_rig().renamed("mixamorig:"), unreal_rig(), vroid_rig(), godot_rig()}) {
    for (const bool as_matrices : {false, true}) {
      const json model = with_rig(rig.moved(to_gltf()), as_matrices);
      const auto file = read_glb(model);
      CHECK(error_against(file, rig) < 1e-5);
      CHECK(file.names == rig.names);
      CHECK(file.notes.empty());
      CHECK(difference(accepted(read("RIG.GLTF", model.dump(2))).skeleton, file.skeleton).empty());
    }
  }
}

TEST_CASE("both versions of VRM are read by their map of bones", "[io]") {
  for (const int version : {0, 1}) {
    const auto file = accepted(read("avatar.vrm", glb_of(vrm_file(version))));
    CHECK(error_against(file, vroid_rig()) < 1e-5);
    CHECK(file.notes.empty());
  }
  json neckless = vrm_file(1);
  neckless["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"].erase("neck");
  const auto file = read_glb(neckless);
  CHECK(file.nodes[file.skeleton.neck] == -1);
  CHECK(file.nodes[file.skeleton.head] == vroid_rig()["J_Bip_C_Head"]);
  CHECK(file.notes == Notes{"it has no neck, so one was added just below the head"});
}

TEST_CASE("a table is converted from each of the 48 sets of axes, in each unit", "[io]") {
  const SampleRig rig = mixamo_rig();
  const Vec3<double> x = Vec3<double>::right();
  const Vec3<double> y = Vec3<double>::forward();
  const Vec3<double> z = Vec3<double>::up();
  for (const Vec3<double>& up : {x, y, z, -x, -y, -z}) {
    for (const Vec3<double>& forward : {x, y, z, -x, -y, -z}) {
      if (dot(up, forward) != 0) continue;
      const Transform<double> turn{{}, detail::rotation_between_pairs(y, z, forward, up)};
      for (const double unit : {1.0, 100.0, 1000.0, 0.01}) {
        const auto from = [&](const SampleRig& given) {
          return accepted(io::skeleton_from_text({"rig.csv", table_of(given.moved(turn, unit))}));
        };
        CHECK(error_against(from(rig), rig) < 1e-5);
        CHECK(error_against(from(rig.mirrored()), rig, false) < 1e-5);
        CHECK(from(rig).notes.empty() == (up.z > 0 && forward.y > 0 && unit == 1));
      }
    }
  }
}

TEST_CASE("a conversion is told, and can be applied to the file's other poses", "[io]") {
  const SampleRig rig = mixamo_rig();
  const auto table = accepted(read("rig.csv", table_of(rig.moved(to_gltf(), 100))));
  CHECK(table.notes == Notes{"its rest pose is +Y up, faces +Z, is in centimetres; converted, it "
                             "is 1.50 m from ankles to head"});
  CHECK(gap(table.conversion({{10, 200, 30}, {}}).position, {-0.1, 0.3, 2}) < 1e-6);

  const auto inches = accepted(read("rig.csv", table_of(rig.moved({}, 1 / 0.0254)), {0.0254}));
  CHECK(error_against(inches, rig) < 1e-5);

  const auto posed = read_glb(with_rig(rig.moved({{3, 4, 0}, {}}).moved(to_gltf(150))));
  CHECK(error_against(posed, rig) < 0.04);  // its ankles are 3 cm behind the origin
  CHECK(posed.notes == Notes{"it was turned 30 degrees to face ahead",
                             "it was moved 4.98 m to stand on the origin"});

  json flipped = with_rig(rig.moved(to_gltf()));
  flipped["nodes"].back()["scale"][0] = -0.01;
  CHECK(error_against(read_glb(flipped), rig, false) < 1e-5);
}

TEST_CASE("meshes, their buffers and their compression play no part in a rig", "[io]") {
  json model = with_rig(godot_rig().moved(to_gltf()));
  model.update(json::parse(R"({"extensionsRequired": ["KHR_draco_mesh_compression"],
      "buffers": [{"uri": "lost.bin", "byteLength": 8}], "images": [{"uri": "lost.png"}],
      "accessors": [{"componentType": 5123, "type": "SCALAR", "count": 3}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 0}]}]})"));
  model["nodes"][0]["children"].push_back(model["nodes"].size());
  model["nodes"].push_back({{"name", "Head"}, {"mesh", 0}, {"skin", 0}});
  CHECK(error_against(accepted(read("rig.gltf", model.dump())), godot_rig()) < 1e-5);
}

TEST_CASE("a body is found with no skin, with several, and among others", "[io]") {
  const SampleRig rig = mixamo_rig();
  json model = with_rig(rig.moved(to_gltf()));
  SECTION("no skin") {
    model.erase("skins");
    model["nodes"].push_back({{"name", "Camera"}});
    CHECK(error_against(read_glb(model), rig) < 1e-5);
  }
  SECTION("a skin for each garment, and one for a prop") {
    model["nodes"].push_back({{"name", "Flag"}});
    model["skins"] = {{{"joints", {model["nodes"].size() - 1}}},
                      {{"joints", {rig["Head"]}}},
                      {{"joints", {rig["LeftFoot"], rig["RightFoot"]}}}};
    CHECK(error_against(read_glb(model), rig) < 1e-5);
    CHECK(read_glb(model).notes.empty());
  }
  SECTION("two people") {
    model = with_rig(godot_rig().moved(to_gltf()), false, model);
    CHECK(error_against(read_glb(model), rig) < 1e-5);
    CHECK(read_glb(model).notes ==
          Notes{"it has 2 bodies: that of skin 0 was taken, and the next has skin 1"});
    CHECK(error_against(read_glb(model, {0, 1}), godot_rig()) < 1e-5);
  }
}

TEST_CASE("a rig with too many joints loses the ends of its hair", "[io]") {
  SampleRig rig = vroid_rig();
  const std::size_t body = rig.rest.size();
  for (int strand = 0; strand < 30; ++strand) {
    std::vector<SampleRig::Joint> hair;
    hair.reserve(10);
    for (int i = 0; i < 10; ++i)
      hair.push_back({fmt::format("hair{}.{}", strand, i), {0, -0.1, 1.4}});
    rig.chain("J_Bip_C_Head", hair);
  }
  const auto file = read_glb(with_rig(rig.moved(to_gltf())));
  CHECK(file.notes == Notes{"its 68 outermost joints were left out, as the limit is 256"});
  CHECK(file.names[body - 1] == rig.names[body - 1]);
  CHECK(file.names.back() == "hair29.6");
}

TEST_CASE("a bad model is refused with the cause", "[io]") {
  const json model = with_rig(mixamo_rig().moved(to_gltf()));
  const auto cause = [](const std::string& name, const std::string& content,
                        const io::RigImport& how = {}) {
    const auto result = read(name, content, how);
    return result.ok() ? "accepted" : result.problem().cause;
  };
  const auto with = [&](const char* pointer, const char* value, json file) {
    file[json::json_pointer(pointer)] = json::parse(value);
    return cause("rig.glb", glb_of(file));
  };
  CHECK(with("/skins/0/joints/0", "99", model) == "it refers to node 99, which it does not have");
  CHECK(with("/nodes/6/children", "[1]", model) == "node 1 is in a cycle, or has two parents");
  CHECK(with("/nodes/2/translation", "[0, 0, 0]", model) ==
        "joint 'Spine1' ends a zero-length bone from 'Spine'");
  CHECK(with("/nodes/2/translation", "[0, null, 0]", model) ==
        "a node's translation has a null for a number");
  CHECK(with("/nodes/6/name", R"("Head")", model) ==
        "joint 'Head' has a role, but its name is not unique");
  CHECK(with("/nodes/5/name", R"("Skull")", model).find("missing role head: give") == 0);
  CHECK(with("/nodes", "[]", model) == "it has no nodes");
  CHECK(with("/asset/version", R"("1.0")", model) == "it is glTF version '1.0', and not 2");
  CHECK(with("/extensions/VRMC_vrm/humanoid/humanBones/head/node", "99", vrm_file(1)) ==
        "it refers to node 99, which it does not have");
  CHECK(with("/extensions/VRM/humanoid/humanBones", R"([3, {"bone": 1, "node": 2}])", vrm_file(0))
            .find("missing roles") == 0);
  CHECK(cause("rig.glb", glb_of(model), {0, 3}) == "it has no skin 3");
  CHECK(cause("rig.glb", glb_of(model), {-1}).find("scale ") == 0);
  CHECK(cause("rig.glb", "") == "it is empty");
  CHECK(cause("rig.fbx", "Kaydara") == "this format is not read; export it as glTF");

  json tower = model;
  tower["nodes"] = json::array();
  for (int i = 0; i < 300; ++i) tower["nodes"].push_back({{"children", {i + 1}}});
  CHECK(with("/nodes/300", "{}", tower) == "its nodes are nested over 256 deep");

  for (const std::string& whole : {glb_of(model), model.dump()}) {
    for (std::size_t size = 10; size < whole.size(); size += 501) {
      CAPTURE(size);
      CHECK(cause("rig.gltf", whole.substr(0, size)).find("it is truncated") == 0);
    }
  }

  const ScratchFolder folder;
  std::filesystem::resize_file(folder.write("huge.glb", "glTF"), largest_file_size + 1);
  CHECK(io::read_rig(folder.path("huge.glb")).problem().cause ==
        "it is larger than the limit of 1024 MiB");
  CHECK(io::read_rig(folder.path("none.glb")).problem().cause.find("cannot be read") == 0);
}

TEST_CASE("a damaged model gives a problem or a valid skeleton", "[io]") {
  Random random{3};
  const std::string whole = vrm_file(1).dump();
  const ScratchFolder folder;
  for (int round = 0; round < 300; ++round) {
    std::string text = whole;
    for (int i = 0; i < 8; ++i) {
      char& letter =
          text[static_cast<std::size_t>(uniform(random, 0, static_cast<double>(text.size() - 1)))];
      if (letter >= '0' && letter <= '9')
        letter = static_cast<char>('1' + static_cast<int>(uniform(random, 0, 8.9)));
      if (letter >= 'a' && letter <= 'z') letter = 'e';
    }
    const auto result = io::read_rig(folder.write("rig.gltf", text));
    CHECK((result.ok() ? !validate(result->skeleton) : !result.problem().cause.empty()));
  }
}

}  // namespace aimstep::test::rig_gltf
