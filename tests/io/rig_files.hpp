// Writes sample rigs as exporters do, and reads them back.
#pragma once

#include <nlohmann/json.hpp>

#include "aimstep/io/rig.hpp"
#include "support/sample_rigs.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::test::rig_files {

using nlohmann::json;

/// glTF is Y up and faces +Z. VRM 0.x faces -Z.
inline Transform<double> to_gltf(double yaw_deg = 180) {
  return {{},
          rotation_about(Vec3<double>::right(), -90 * degree) *
              yaw_rotation(Real<double>(yaw_deg * degree))};
}

inline json numbers(const Vec3<double>& v) {
  return {v.x.raw(), v.y.raw(), v.z.raw()};
}

inline json node_at(const Transform<double>& local, double scale, bool as_matrix) {
  if (!as_matrix) {
    json rotation = numbers(local.rotation.vector());
    rotation.push_back(local.rotation.w.raw());
    return {{"translation", numbers(local.position)},
            {"rotation", rotation},
            {"scale", {scale, scale, scale}}};
  }
  json matrix;
  for (const Vec3<double>& column :
       {local.rotation * Vec3<double>{scale, 0, 0}, local.rotation * Vec3<double>{0, scale, 0},
        local.rotation * Vec3<double>{0, 0, scale}, local.position}) {
    for (const json& number : numbers(column)) matrix.push_back(number);
    matrix.push_back(matrix.size() == 15 ? 1 : 0);
  }
  return {{"matrix", matrix}};
}

/// Adds the joints, then an armature above them that is turned and in centimetres, and a skin.
inline json with_rig(const SampleRig& rig, bool as_matrices = false,
                     json file = {{"asset", {{"version", "2.0"}}}}) {
  const Transform<double> armature{{}, rotation_about(Vec3<double>::right(), 90 * degree)};
  json& nodes = file["nodes"];
  const std::size_t first = nodes.size();
  const std::size_t count = rig.rest.size();
  const auto parent_of = [&](std::size_t i) {
    return rig.parents[i] < 0 ? count : static_cast<std::size_t>(rig.parents[i]);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Transform<double> local =
        inverse(parent_of(i) == count ? armature : rig.rest[parent_of(i)]) * rig.rest[i];
    nodes.push_back(node_at({local.position * 100, local.rotation}, 1, as_matrices));
    nodes.back()["name"] = rig.names[i];
  }
  nodes.push_back(node_at(armature, 0.01, as_matrices));
  json skin;
  for (std::size_t i = 0; i < count; ++i) {
    nodes[first + parent_of(i)]["children"].push_back(first + i);
    skin["joints"].push_back(first + i);
  }
  file["skins"].push_back(skin);
  return file;
}

/// `vroid_rig` with one name for all its nodes, so that only the extension tells them apart.
inline json vrm_file(int version) {
  const SampleRig rig = vroid_rig();
  json file = with_rig(rig.moved(to_gltf(version == 0 ? 0 : 180)));
  json bones;
  for (std::size_t i = 0; i < rig.names.size(); ++i) {
    file["nodes"][i]["name"] = "bone";
    if (rig.names[i].rfind("J_Bip_", 0) != 0) continue;
    std::string bone = rig.names[i].substr(8);
    if (rig.names[i][6] == 'C') {
      bone[0] = static_cast<char>(bone[0] - 'A' + 'a');
    } else {
      bone.insert(0, rig.names[i][6] == 'L' ? "left" : "right");
    }
    if (version == 0) bones.push_back({{"bone", bone}, {"node", i}});
    if (version == 1) bones[bone]["node"] = i;
  }
  if (version == 0) bones.push_back({{"bone", "jaw"}, {"node", -1}});
  file["extensions"][version == 0 ? "VRM" : "VRMC_vrm"]["humanoid"]["humanBones"] = bones;
  return file;
}

inline std::string glb_of(const json& file) {
  std::string text = file.dump();
  while (text.size() % 4 != 0) text += ' ';
  const auto word = [](std::size_t value) {
    std::string bytes;
    for (unsigned i = 0; i < 4; ++i) bytes += static_cast<char>(value >> 8 * i & 0xFFU);
    return bytes;
  };
  return "glTF" + word(2) + word(20 + text.size()) + word(text.size()) + "JSON" + text;
}

inline io::Result<io::TableSkeleton<>> read(const std::string& name, const std::string& content,
                                            const io::RigImport& how = {}) {
  return io::read_rig(ScratchFolder().write(name, content), {}, how);
}

inline io::TableSkeleton<> accepted(const io::Result<io::TableSkeleton<>>& result) {
  INFO((result.ok() ? "" : result.problem().message()));
  REQUIRE(result.ok());
  return *result;
}

inline io::TableSkeleton<> read_glb(const json& file, const io::RigImport& how = {}) {
  return accepted(read("rig.glb", glb_of(file), how));
}

}  // namespace aimstep::test::rig_files
