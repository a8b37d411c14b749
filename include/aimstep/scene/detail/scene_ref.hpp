// Any scene behind plain function pointers. A tick is then compiled once, whatever it is played in,
// recorded by or replayed from.
#pragma once

#include <type_traits>

#include "aimstep/core/detail/call_ref.hpp"
#include "aimstep/scene/move.hpp"
#include "aimstep/version.hpp"

namespace aimstep::detail {

/// The scene must outlive it.
template <class T>
class SceneRef {
 public:
  using Visit = CallRef<void(const Collider<T>&)>;

  template <class Scene,
            std::enable_if_t<!std::is_same_v<std::remove_const_t<Scene>, SceneRef>, int> = 0>
  explicit SceneRef(Scene& scene)
      : scene_(__builtin_addressof(scene)),
        calls_(&Forward<Scene>::calls),
        moves_(has_own_mover<Scene, T>) {
    if constexpr (is_recorded<Scene>) simulation_version = scene.simulation_version;
  }

  int simulation_version = aimstep::simulation_version;  ///< as `can_ask` reads it

  AIMSTEP_INLINE SceneHit<T> sweep(const Sweep<T>& query) const {
    return calls_->sweep(scene_, query);
  }

  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    const auto pass_on = [&](const Collider<T>& collider) { visit(collider); };
    calls_->overlap(scene_, query, Visit(&pass_on));
  }

  Location<T> locate(EntityId id) const { return calls_->locate(scene_, id); }

  /// Stuck, if the scene has no mover.
  MoveResult<T> move(const MoveRequest<T>& request) const { return calls_->move(scene_, request); }

  void ask_for(EntityId asker) const { calls_->ask_for(scene_, asker); }

  /// Whether the scene has a mover, and it is to be used.
  bool moves() const { return moves_; }
  void leave_moves_to_us() { moves_ = false; }

 private:
  struct Calls {
    SceneHit<T> (*sweep)(const void*, const Sweep<T>&);
    void (*overlap)(const void*, const Overlap<T>&, Visit);
    Location<T> (*locate)(const void*, EntityId);
    MoveResult<T> (*move)(const void*, const MoveRequest<T>&);
    void (*ask_for)(const void*, EntityId);
  };

  template <class Scene>
  struct Forward {
    static Scene& own(const void* scene) { return *static_cast<Scene*>(const_cast<void*>(scene)); }

    static SceneHit<T> sweep(const void* scene, const Sweep<T>& query) {
      Scene& named = own(scene);  // or g++ copies the answer of a static member
      return named.sweep(query);
    }
    static void overlap(const void* scene, const Overlap<T>& query, Visit visit) {
      own(scene).overlap(query, [&](const Collider<T>& collider) { visit(collider); });
    }
    static Location<T> locate(const void* scene, EntityId id) { return own(scene).locate(id); }
    static MoveResult<T> move([[maybe_unused]] const void* scene, const MoveRequest<T>& request) {
      if constexpr (has_own_mover<Scene, T>) {
        Scene& named = own(scene);
        return named.move(request);
      } else {
        return {request.position, false, false, false, Vec3<T>::up(), true};
      }
    }
    static void ask_for(const void* scene, EntityId asker) { detail::ask_for(own(scene), asker); }

    static constexpr Calls calls{sweep, overlap, locate, move, ask_for};
  };

  const void* scene_;
  const Calls* calls_;
  bool moves_;
};

}  // namespace aimstep::detail
