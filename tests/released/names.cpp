// Released names keep their headers, signatures and results, those released by accident too.
#define AIMSTEP_DEPRECATED

#include "aimstep/body/stance.hpp"
#include "aimstep/body/upper_body.hpp"
#include "aimstep/camera/camera.hpp"
#include "aimstep/character/config.hpp"
#include "aimstep/character/output.hpp"
#include "aimstep/character/simulation.hpp"
#include "aimstep/character/state.hpp"
#include "aimstep/locomotion/speed.hpp"
#include "aimstep/weapon/recoil_spring.hpp"
#include "support/catch.hpp"

// How a game instantiates its tick in one source file.
namespace aimstep {
extern template SimulationOutput<float> step(SimulationState<>&, const SimulationConfig<>&,
                                             CharacterInput<>, EmptyScene<>&, NoPose);
extern template CharacterOutput<float> step(CharacterState<>&, const CharacterConfig<>&,
                                            CharacterInput<>, Tick, SharedState<>&, EmptyScene<>&,
                                            NoPose);
}  // namespace aimstep

namespace aimstep::test::released_names {

using V = Vec3<>;

TEST_CASE("the deprecated helpers still answer", "[released]") {
  CHECK(spine_share(ChestConfig<>{}, 1, 3) == ChestConfig<>{}.shares[1]);
  CHECK(gap(no_nearer_than(V{0, 1, 0}, V{}, 3), {0, 3, 0}) < 1e-6);
  CHECK(stance_half_height(StanceConfig<>{}, Stance::crouch) ==
        StanceConfig<>{}.crouch_half_height);
  CHECK(recoil_active_stiffness(Real<float>(2)) == 75);
  CHECK(gap(laid_on_ground(V::forward(), V{0, -0.6, 0.8}), {0, 0.8, 0.6}) < 1e-6);
  CHECK(transition_weight(TransitionTiming<>{}, 1) == 1);
  CHECK(gap(landing_turn_limit(LandingConfig<>{}, 0.01),
            LandingConfig<>{}.turn_rate_deg * degree / 100) < 1e-6);
  CHECK(head_pivot_offset(HeadPivotConfig<>{}, V{}, false).x == HeadPivotConfig<>{}.extra_side);
  CameraProfile<> profile;
  profile.node = CameraNode::head;
  CHECK(gap(camera_pose(profile, {}, V::up()).node, profile.node_offset + V::up()) == 0);

  const Shoulders<> shoulders{{-0.2, 0, 1.4}, {0.2, 0, 1.4}, 0.6, 0.6};
  const V target{0, 20, 1.4};
  const V start = right_hand_goal(HandsConfig<>{}, {}, shoulders, target);
  const HandGoals<> goals = reach_grips(HandsConfig<>{}, {}, shoulders, start, target);
  CHECK(goals.overreach < 1e-3);
  CHECK(steady_elbow_poles(shoulders, goals).right.z < 0);
}

}  // namespace aimstep::test::released_names
