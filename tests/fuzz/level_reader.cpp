// An input is the body of a baked level, which is sealed here so that the checksum hides nothing.
#include "aimstep/replay/baked_level.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "fuzz/readers.hpp"
#include "replay/sample_level.hpp"

namespace aimstep::fuzz {
namespace {

/// Each collider is asked from just beside it, wherever the input has put it.
void require_answers(const Level& level) {
  const LevelScene<double> scene(level);
  for (const LevelCollider& collider : level.source().colliders) {
    const Location<double> place = scene.locate(collider.label.id);
    require(place.found, "each collider is found");
    const Vec3<double> offset{0.25, 0.5, 3};
    for (const double radius : {0.0, 0.3}) {
      const SceneHit<double> hit = scene.sweep(
          {place.position + offset, place.position - offset, {~0U}, radius, 3 * radius});
      auto require_finite = [](auto leaf) {
        if constexpr (is_real<decltype(leaf)>) require(is_finite(leaf), "an answer is finite");
      };
      detail::for_each_leaf(hit, require_finite);
    }
    scene.overlap({place.position, 2, {~0U}}, [&](const Collider<double>& seen) {
      require(scene.locate(seen.id).found, "what overlaps is found");
    });
  }
}

}  // namespace

/// The whole sample, each of its shapes alone, and a file with its envelope.
Seeds level_seeds() {
  const LevelSource whole = test::sample_level();
  std::vector<LevelSource> sources{whole};
  for (const LevelCollider& collider : whole.colliders) {
    LevelSource& alone = sources.emplace_back();
    alone.colliders = {collider};
    if (collider.shape.kind == LevelShapeKind::mesh) alone.meshes = whole.meshes;
    if (collider.shape.kind == LevelShapeKind::height_field)
      alone.height_fields = whole.height_fields;
  }
  Seeds seeds;
  Bytes file;
  for (const LevelSource& source : sources) {
    Level level;
    require(!build_level(level, source), "a sound level is built");
    file = save_level(level);
    seeds.emplace_back(file.begin() + detail::envelope_header_size,
                       file.end() - detail::envelope_trailer_size);
  }
  seeds.emplace_back(file.begin(), file.end());
  return seeds;
}

void read_level(std::string_view input) {
  const Bytes body(input.begin(), input.end());
  for (const Bytes& file : {body, detail::seal(detail::level_file, body)}) {
    Level level;
    if (const auto error = load_level(level, file)) {
      require(!error->reason.empty(), "a refusal has a reason");
      require(level.hash() == Level().hash() && level.collider_count() == 0,
              "a refusal leaves the level untouched");
      continue;
    }
    Level copy;
    require(!load_level(copy, save_level(level)) && copy.hash() == level.hash(),
            "what loads saves and loads again to the same hash");
    require_answers(level);
  }
}

}  // namespace aimstep::fuzz
