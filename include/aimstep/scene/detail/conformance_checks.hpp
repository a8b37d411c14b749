// How a conformance case asks a scene, and says what is wrong with the answer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "aimstep/scene/conformance_report.hpp"
#include "aimstep/scene/level_source.hpp"

namespace aimstep::detail {

/// For a contact that triangles with different tags share.
inline constexpr std::uint32_t any_surface = 0xFFFFFFFF;

template <class T>
struct ExpectedContact {
  EntityId id;
  Real<T> amount;  ///< the distance travelled, or for a start inside the depth
  Vec3<T> normal;
  Vec3<T> point{};
  std::uint32_t surface = 0;
  Vec3<T> velocity{};
  Vec3<T> spin{};
  EntityId other_id = no_entity;  ///< where rounding may choose either
};

template <class T, class Scene>
class ConformanceChecks {
 public:
  using Expected = ExpectedContact<T>;

  ConformanceChecks(Scene& scene, const ConformanceClaims& claims,
                    const ConformanceTolerance<T>& tolerance)
      : scene_(scene), claims_(claims), tolerance_(tolerance) {}

  /// Says what the world holds, or where a collider has gone. Ids are from 1 to 15.
  void know(ColliderLabel label, const Vec3<T>& center) {
    if (label.root == no_entity) label.root = label.id;
    known_[label.id] = {label, center};
  }

  void know(const LevelSource& level) {
    for (const auto& each : level.colliders) know(each.label, scene_cast<T>(each.shape.position));
  }

  void moved(EntityId id, const Vec3<T>& center) { known_[id].center = center; }

  /// The cases that follow are skipped unless this holds.
  void needs(bool claimed) { claimed_ = claimed; }

  void misses(const char* name, const Sweep<T>& query) {
    run(name, [&] {
      const SceneHit<T> hit = scene_.sweep(query);
      return hit.hit ? Text("hit id ") << hit.id << ", expected a miss" : Text();
    });
  }

  void hits(const char* name, const Sweep<T>& query, const Expected& expected) {
    run(name, [&] { return wrong_hit(query, expected); });
  }

  void inside(const char* name, const Sweep<T>& query, const Expected& expected) {
    run(name, [&] {
      const SceneHit<T> hit = scene_.sweep(query);
      return first_of({wrong_contact(hit, expected),
                       hit.started_inside ? "" : "started_inside is not set",
                       hit.fraction == 0 ? "" : "the fraction is not 0",
                       differs("depth", hit.depth, expected.amount), wrong_claim(hit, expected)});
    });
  }

  void finds(const char* name, const Overlap<T>& query, std::initializer_list<EntityId> ids) {
    run(name, [&] {
      std::array<int, id_count> surplus{};
      for (const EntityId id : ids) surplus[id] = -1;
      Text problem;
      scene_.overlap(query, [&](const Collider<T>& collider) {
        if (problem.empty()) problem = wrong_collider(collider);
        if (problem.empty()) ++surplus[collider.id];
      });
      for (EntityId id = 0; id < surplus.size() && problem.empty(); ++id) {
        if (surplus[id] == 0) continue;
        problem << "id " << id << (surplus[id] < 0 ? " was not visited" : " was visited too often");
      }
      return problem;
    });
  }

  void locates(const char* name, EntityId id) {
    run(name, [&] {
      const Location<T> at = scene_.locate(id);
      return at.found ? differs("position", at.position, known_[id].center, tolerance_.distance)
                      : Text("not found");
    });
  }

  void cannot_locate(const char* name, EntityId id) {
    run(name, [&] { return Text(scene_.locate(id).found ? "found" : ""); });
  }

  /// One case. `problem()` is empty if it passes.
  template <class Problem>
  void run(const char* name, const Problem& problem) {
    ++(claimed_ ? report_.cases : report_.skipped);
    if (!claimed_) return;
    if (const Text reason = problem(); !reason.empty()) {
      (void)report_.failures.push_back({name, reason});
    }
  }

  Text wrong_hit(const Sweep<T>& query, const Expected& expected) {
    const SceneHit<T> hit = scene_.sweep(query);
    const Real<T> travelled = hit.fraction * distance(query.from, query.to);
    return first_of({wrong_contact(hit, expected), hit.started_inside ? "started inside" : "",
                     differs("distance", travelled, expected.amount),
                     differs("point", hit.point, expected.point, tolerance_.distance),
                     wrong_claim(hit, expected)});
  }

  static Text differs(const char* what, const Vec3<T>& got, const Vec3<T>& expected,
                      Real<T> limit) {
    if (distance(got, expected) <= limit) return {};
    const auto quote = [](const Vec3<T>& v) {
      return Text("(") << v.x.raw() << ", " << v.y.raw() << ", " << v.z.raw() << ")";
    };
    return Text(what) << " " << quote(got).view() << ", expected " << quote(expected).view();
  }

  static Text first_of(std::initializer_list<Text> problems) {
    for (const Text& problem : problems) {
      if (!problem.empty()) return problem;
    }
    return {};
  }

  const ConformanceReport& report() const { return report_; }

 private:
  static constexpr std::size_t id_count = 16;

  struct Known {
    ColliderLabel label;
    Vec3<T> center;
  };

  Text wrong_contact(SceneHit<T> hit, const Expected& expected) const {
    if (!hit.hit) return Text("missed, expected id ") << expected.id;
    if (!admit(hit)) return "a number is not finite, or is too large";
    if (hit.id != expected.id && (hit.id != expected.other_id || hit.id == no_entity)) {
      return Text("hit id ") << hit.id << ", expected " << expected.id;
    }
    const ColliderLabel& label = known_[hit.id].label;
    if (hit.layers != label.layers) {
      return Text("layers ") << hit.layers << ", expected " << label.layers;
    }
    if (hit.root != no_entity && hit.root != label.root) {
      return Text("root ") << hit.root << ", expected " << label.root << " or none";
    }
    return differs("normal", hit.normal, expected.normal, tolerance_.normal);
  }

  Text wrong_claim(const SceneHit<T>& hit, const Expected& expected) const {
    if (claims_.surfaces && expected.surface != any_surface && hit.surface != expected.surface) {
      return Text("surface ") << hit.surface << ", expected " << expected.surface;
    }
    const Real<T> limit = tolerance_.speed;
    return first_of(
        {claims_.velocity ? differs("velocity", hit.velocity, expected.velocity, limit) : Text(),
         claims_.spin ? differs("spin", hit.spin, expected.spin, limit) : Text()});
  }

  Text wrong_collider(const Collider<T>& collider) const {
    if (collider.id >= id_count || known_[collider.id].label.id == no_entity) {
      return Text("visited the unknown id ") << collider.id;
    }
    const Known& known = known_[collider.id];
    if (collider.root != known.label.root) {
      return Text("root ") << collider.root << ", expected " << known.label.root;
    }
    return differs("centre", collider.center, known.center, tolerance_.distance);
  }

  Text differs(const char* what, Real<T> got, Real<T> expected) const {
    if (abs(got - expected) <= tolerance_.distance) return {};
    return Text(what) << " " << got.raw() << ", expected " << expected.raw();
  }

  Scene& scene_;
  ConformanceClaims claims_;
  ConformanceTolerance<T> tolerance_;
  std::array<Known, id_count> known_{};
  bool claimed_ = true;
  ConformanceReport report_;
};

/// Counter-clockwise about a unit axis.
template <class T>
Quat<T> quarter_turn(const Vec3<T>& axis) {
  const Real<T> half_root = sqrt(Real<T>(0.5));
  return {axis * half_root, half_root};
}

}  // namespace aimstep::detail
