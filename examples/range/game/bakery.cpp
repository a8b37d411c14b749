#include "range/game/bakery.hpp"

#include <cstdint>
#include <utility>

#include "aimstep/io/level_from_memory.hpp"

namespace aimstep::range {

io::Result<std::string> bake(const io::NamedText& file, const io::LevelImport& how) {
  constexpr std::uint64_t most_triangles = 1000000;
  const auto refuse = [&](std::string cause) {
    return io::Problem{io::printable(file.name), 0, "", std::move(cause)};
  };
  io::Result<LevelSource> source = io::level_from_memory(file, how);
  if (!source.ok()) return source.problem();

  std::uint64_t triangles = 0;
  for (const LevelCollider& collider : source->colliders) {
    if (collider.shape.kind != LevelShapeKind::mesh) return refuse("the page draws only meshes");
    triangles += source->meshes[collider.shape.index].indices.size() / 3;
  }
  if (triangles > most_triangles) {
    return refuse(
        fmt::format("it has {} triangles, and the page takes {}", triangles, most_triangles));
  }
  Level level;
  if (const Validation error = build_level(level, std::move(*source)))
    return refuse(fmt::format("{} {}", error->field.view(), error->reason.view()));
  const Bytes baked = save_level(level);
  return std::string(baked.begin(), baked.end());
}

}  // namespace aimstep::range
