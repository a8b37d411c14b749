#include "cli/scenario/level_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "aimstep/io/level.hpp"
#include "cli/scenario/precision.hpp"

namespace aimstep::tool {

io::Result<LevelSource> read_level_file(const std::string& path, const io::LevelImport& how,
                                        std::vector<std::string>& files) {
  return io::read_level(path, how, &files);
}

io::Result<Level> level_of(LevelSource source, const std::string& path) {
  const auto refusal = [&](const std::string& cause) {
    return io::Problem{io::printable(path), 0, "", cause};
  };
  Level level;
  if (const Validation error = build_level(level, std::move(source))) {
    return refusal(fmt::format("{} {}", error->field.view(), error->reason.view()));
  }
  if (level.triangle_count() == 0 && level.dropped_triangles() > 0) {
    return refusal(
        fmt::format("it has no triangles with an area, and {} without", level.dropped_triangles()));
  }
  return level;
}

void LevelExtent::include(const Vec3<double>& point) {
  low = {minimum(low.x, point.x), minimum(low.y, point.y), minimum(low.z, point.z)};
  high = {maximum(high.x, point.x), maximum(high.y, point.y), maximum(high.z, point.z)};
}

LevelExtent extent_of(const LevelSource& source) {
  std::vector<LevelExtent> meshes;
  for (const LevelMesh& mesh : source.meshes) {
    LevelExtent& own = meshes.emplace_back();
    for (const std::uint32_t i : mesh.indices) own.include(in_precision<double>(mesh.vertices[i]));
  }
  std::vector<LevelExtent> fields;
  for (const HeightField& field : source.height_fields) {
    LevelExtent& own = fields.emplace_back();
    for (const Real<float> height : field.heights) own.include({0, 0, real_cast<double>(height)});
    own.include({field.columns - 1, field.rows - 1, own.low.z});
  }
  LevelExtent all;
  for (const LevelCollider& collider : source.colliders) {
    const LevelShape<double>& shape = collider.shape;
    LevelExtent own{{-1, -1, -1}, {1, 1, 1}};
    if (!shape.is_solid())
      own = (shape.kind == LevelShapeKind::mesh ? meshes : fields)[shape.index];
    if (own.low.x > own.high.x) continue;
    for (const Real<double> x : {own.low.x, own.high.x}) {
      for (const Real<double> y : {own.low.y, own.high.y}) {
        for (const Real<double> z : {own.low.z, own.high.z}) {
          const Vec3<double> corner{x * shape.size.x, y * shape.size.y, z * shape.size.z};
          all.include(shape.position + normalize(shape.rotation) * corner);
        }
      }
    }
  }
  return all;
}

}  // namespace aimstep::tool
